<#-- Takes the place of the template's members that read characters: tokens come from our Lexer. -->
    Grammar grammar;

    public void ReInit(Reader reader) { throw new UnsupportedOperationException(); }

    public void setTabSize(int tabSize) { throw new UnsupportedOperationException(); }

    public void switchTo(LexicalState state) { throw new UnsupportedOperationException(); }

    public Metadata getMetadata() { throw new UnsupportedOperationException(); }

    public SqlParseException normalizeException(Throwable failure) { throw new UnsupportedOperationException(); }

