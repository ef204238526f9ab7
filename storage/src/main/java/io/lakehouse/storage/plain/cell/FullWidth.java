package io.lakehouse.storage.plain.cell;

/** The wide digits and signs that East Asian keyboards type. */
final class FullWidth {
    private static final char FIRST = '\uff01';
    private static final char LAST = '\uff5e';

    private FullWidth() {}

    /** Unlike Unicode's own normalisation, this leaves superscripts and circled digits what they are. */
    static String narrow(String text) {
        String narrow = text;
        for (int i = 0; i < text.length(); i++) {
            char character = text.charAt(i);
            if (character >= FIRST && character <= LAST) {
                narrow = narrow.replace(character, (char) (character - FIRST + '!'));
            }
        }
        return narrow;
    }
}
