<#--
Our productions. One that has the name of a production of Calcite's template replaces it, and is listed in
build.xml. What turns on words that are not keywords is parsed in Java, through `grammar`.
-->

SqlNode ScalarExpression() :
{
    final SqlNode e;
}
{
    e = Expression(ExprContext.ACCEPT_SUB_QUERY) { return e; }
}

SqlNode QueryOrScalarExpression() :
{
    final SqlNode e;
}
{
    e = OrderedQueryOrExpr(ExprContext.ACCEPT_NONCURSOR) { return e; }
}

/** The joins that follow a FROM item. */
SqlNode Joins(SqlNode e) :
{
}
{
    ( LOOKAHEAD(1) e = JoinTable(e) )*
    { return e; }
}

/** The set operations and the ordering that follow a query in parentheses. */
SqlNode QueryTail(SqlNode first) :
{
    final List<Object> list = startList(first);
    final SqlNode e;
}
{
    ( AddSetOpQuery(list, ExprContext.ACCEPT_QUERY) )*
    e = OrderByLimitOpt(OperatorChains.reduceQueries(list))
    { return e; }
}

/** The ESCAPE of a LIKE whose pattern has operators of its own. */
void AddEscape(List<Object> list, ExprContext exprContext, Span s) :
{
}
{
    <ESCAPE> { list.add(new SqlParserUtil.ToTreeListItem(SqlStdOperatorTable.ESCAPE, getPos())); }
    AddExpression2b(list, exprContext)
}

JoinType SemiOrAntiJoin() :
{
}
{
    [ <LEFT> ]
    (
        <SEMI> <JOIN> { return JoinType.LEFT_SEMI_JOIN; }
    |   <ANTI> <JOIN> { return JoinType.LEFT_ANTI_JOIN; }
    )
}

/** Unlike the template's, needs no deeper a stack for a longer chain of set operations. */
SqlNode QueryOrExpr(ExprContext exprContext) :
{
    SqlNodeList with = null;
    final SqlNode first;
    final List<Object> list = new ArrayList<Object>();
}
{
    [ with = WithList() ]
    first = LeafQueryOrExpr(exprContext) { list.add(first); }
    ( AddSetOpQuery(list, exprContext) )*
    { return addWith(with, OperatorChains.reduceQueries(list)); }
}

/** Unlike the template's, takes every clause without FROM too. */
SqlSelect SqlSelect() :
{
    final SqlParserPos pos;
    final SelectListParser.SelectList list;
    SqlNode from = null;
    SqlNode where = null;
    SqlNodeList groupBy = null;
    SqlNode having = null;
    SqlNodeList windows = null;
    SqlNode qualify = null;
}
{
    <SELECT> { pos = getPos(); list = grammar.selectList(); }
    [ <FROM> from = FromClause() ]
    [ where = Where() ]
    [ groupBy = GroupBy() ]
    [ having = Having() ]
    [ <WINDOW> { windows = grammar.namedWindows(); } ]
    [ qualify = Qualify() ]
    {
        return new SqlSelect(pos, list.keywords(), list.items(), from, where, groupBy, having, windows, qualify,
            null, null, null, null);
    }
}

/** A comma binds more loosely than JOIN, which matters for outer joins. */
SqlNode FromClause() :
{
    SqlNode e;
    SqlNode right;
    SqlParserPos pos;
}
{
    e = TableRef() e = Joins(e)
    (
        <COMMA> { pos = getPos(); }
        right = TableRef() right = Joins(right)
        {
            e = new SqlJoin(pos, e, SqlLiteral.createBoolean(false, pos), JoinType.COMMA.symbol(pos), right,
                JoinConditionType.NONE.symbol(pos), null);
        }
    )*
    { return e; }
}

SqlNode TableRef3(ExprContext exprContext, boolean lateral) :
{
}
{
    (
        <IDENTIFIER> | <QUOTED_IDENTIFIER> | <BACK_QUOTED_IDENTIFIER> | <QUOTED_STRING> | <LPAREN> | <LATERAL>
    |   <TABLE> | <VALUES>
    )
    { return grammar.fromItem((Lexeme) token, lateral); }
}

SqlNodeList GroupBy() :
{
    final List<SqlNode> list;
}
{
    <GROUP> <BY>
    (
        <ALL> { return SqlNodeList.of(new Form.AllColumns().at(getPos())); }
    |   list = GroupingElementList() { return new SqlNodeList(list, getPos()); }
    )
}

SqlNode OrderByLimitOpt(SqlNode e) :
{
    SqlNodeList orderBy = SqlNodeList.EMPTY;
}
{
    [ LOOKAHEAD(<ORDER>, { e.isA(SqlKind.QUERY) }) orderBy = OrderBy(true) ]
    { return e.isA(SqlKind.QUERY) ? grammar.orderedAndLimited(e, orderBy) : e; }
}

void AddWithItem(List<SqlWithItem> list, SqlLiteral recursive) :
{
    final SqlIdentifier name;
    SqlNodeList columns = null;
}
{
    name = SimpleIdentifier()
    [ columns = ParenthesizedSimpleIdentifierList() ]
    <AS>
    { list.add(new SqlWithItem(name.getParserPosition(), name, columns, grammar.withItemQuery(), recursive)); }
}

SqlNode RowConstructor() :
{
    final SqlNode e;
}
{
    <LPAREN> { return grammar.row((Lexeme) token); }
|
    e = ScalarExpression() { return ClauseParser.rowOf(e); }
}

SqlNode Expression(ExprContext exprContext) :
{
    final List<Object> list;
}
{
    list = Expression2(ExprContext.ACCEPT_SUB_QUERY) { return grammar.reduce(list); }
}

SqlNode Expression3(ExprContext exprContext) :
{
}
{
    (
        <IDENTIFIER> | <QUOTED_IDENTIFIER> | <BACK_QUOTED_IDENTIFIER> | <LPAREN> | <LBRACKET> | <LBRACE> | <HOOK>
    |   <QUOTED_STRING> | <BINARY_STRING_LITERAL> | <DECIMAL_NUMERIC_LITERAL> | <APPROX_NUMERIC_LITERAL>
    |   <NULL> | <TRUE> | <FALSE> | <CASE>
    )
    { return grammar.term((Lexeme) token); }
}

SqlBinaryOperator BinaryRowOperator() :
{
}
{
    (
        <EQ> | <NE> | <LT> | <LE> | <GT> | <GE> | <PLUS> | <MINUS> | <STAR> | <SLASH> | <PERCENT_REMAINDER>
    |   <OTHER_OPERATOR> | <AND> | <OR>
    )
    { return OperatorChains.binaryOperator((Lexeme) token); }
|
    LOOKAHEAD(2) <IS> <DISTINCT> <FROM> { return SqlStdOperatorTable.IS_DISTINCT_FROM; }
|
    <IS> <NOT> <DISTINCT> <FROM> { return SqlStdOperatorTable.IS_NOT_DISTINCT_FROM; }
}
