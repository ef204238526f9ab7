<?xml version="1.0" encoding="UTF-8"?>
<!-- Makes the JavaCC grammar from Calcite's template and the files beside this one. The module's pom runs it. -->
<project name="grammar" default="grammar">
  <!-- The productions that includes/productions.ftl defines anew. -->
  <property name="replaced"
            value="QueryOrExpr|SqlSelect|FromClause|TableRef3|GroupBy|OrderByLimitOpt|AddWithItem|RowConstructor|Expression|Expression3|BinaryRowOperator"/>
  <property name="sources" value="${grammar.directory}/sources"/>
  <property name="template" value="${sources}/templates/Parser.jj"/>
  <dirname property="codegen" file="${ant.file.grammar}"/>

  <uptodate property="current" targetfile="${grammar.directory}/javacc/Parser.jj">
    <srcfiles dir="${codegen}"/>
    <srcfiles dir="${codegen}/../../.." includes="pom.xml"/>
    <srcfiles dir="${codegen}/../../../.." includes="pom.xml"/>
  </uptodate>

  <target name="grammar" unless="current">
    <delete dir="${grammar.directory}"/>
    <unzip src="${calcite.jar}" dest="${sources}">
      <patternset includes="codegen/**"/>
      <globmapper from="codegen/*" to="*"/>
    </unzip>
    <copy todir="${sources}" overwrite="true">
      <fileset dir="${codegen}"/>
    </copy>

    <!-- The template has no hook for replacing a production, so its own version gets a name that nothing calls. -->
    <replaceregexp file="${template}" encoding="UTF-8" flags="gm"
                   match="^(\w+) (${replaced})\(" replace="\1 Replaced\2("/>
    <replaceregexp file="${template}" encoding="UTF-8" flags="s"
                   match="public static final SqlParserImplFactory FACTORY.*?(?=    public void setQuotedCasing)"
                   replace="&lt;#include '/@includes/members.ftl'&gt;"/>
    <replaceregexp file="${template}" encoding="UTF-8" flags="m" match="^public class "
                   replace='@SuppressWarnings({"cast", "dangling-doc-comments", "deprecation", "fallthrough", "rawtypes", "static", "unchecked"}) public final class '/>

    <!-- The template reads all that follows LIKE by recursion, so a long chain of ORs would overflow the stack. -->
    <replace file="${template}" encoding="UTF-8" failOnNoReplacements="true"
             token="list2 = Expression2(ExprContext.ACCEPT_SUB_QUERY)"
             value="{ list2 = new ArrayList(); } AddExpression2b(list2, ExprContext.ACCEPT_SUB_QUERY)"/>

    <taskdef name="fmpp" classname="fmpp.tools.AntTask" classpathref="maven.plugin.classpath"/>
    <fmpp configuration="${sources}/config.fmpp" sourceRoot="${sources}/templates" outputRoot="${grammar.directory}"
          sourceEncoding="UTF-8" quiet="true"/>
  </target>
</project>
