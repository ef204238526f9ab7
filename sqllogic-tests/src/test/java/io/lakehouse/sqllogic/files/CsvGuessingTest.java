package io.lakehouse.sqllogic.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which rows of a file are data, and what its words mean. */
class CsvGuessingTest {
    private Folder folder;

    @BeforeEach
    void open(@TempDir Path root) throws SQLException {
        folder = new Folder(root, "");
    }

    @AfterEach
    void close() throws SQLException {
        folder.close();
    }

    @Test
    void numbersAreNamesWhereTheRowsShowIt() throws Exception {
        assertReads("2023,2024\n10,20\n", "10|20");
        assertReads("region,2023\nN,15\nS,25\n", "N|15", "S|25");
        assertReads("zone,2023\nNorth,1500\n", "North|1500");
        assertReads(",0,1\n0,5,2\n1,6,4\n", "0|5|2", "1|6|4");
        assertReads(",0\n0,a\n", "0|a");
        assertReads("0,1,2\n1.5,2.5,3.5\n", "1.5|2.5|3.5");
        assertReads("0,1\nAl,7\n", "Al|7");
        assertReads("product,1,2,3\nA,9,5,7\n", "A|9|5|7");
        assertReads("X,1,2,3,4,5,6,7,8\nA,9,5,7,1,1,1,1,1\n", "A|9|5|7|1|1|1|1|1");
        assertReads("\"7\",\"3\"\n1,2\n", "1|2");
        assertReads("Sales report\n\nregion,2023\nN,15\n", "N|15");
        assertCopies("area VARCHAR, n INT", "area,2023\nn,15\n", "n|15");
    }

    @Test
    void ordinaryFilesWithoutAHeaderKeepTheirFirstRow() throws Exception {
        assertReads("1,2,3\n4,5,6\n", "1|2|3", "4|5|6");
        assertReads("0,1,2\n3,4,5\n", "0|1|2", "3|4|5");
        assertReads("0,1\n0,2\n", "0|1", "0|2");
        assertReads("Ann,2000\nBob,3100\n", "Ann|2000", "Bob|3100");
        assertReads("Ann,1990,2001\nBob,1985,2003\n", "Ann|1990|2001", "Bob|1985|2003");
        assertReads("A001,red\nA002,blue\n", "A001|red", "A002|blue");
        assertReads("al@example.com,Oslo\nbo@example.org,Rome\n", "al@example.com|Oslo", "bo@example.org|Rome");
        assertReads("\"1\",\"Al\"\n2,Bo\n", "1|Al", "2|Bo");
        assertReads("1,5;2,5\n3,5;4,5\n", "1.5|2.5", "3.5|4.5");
        assertCopies("who VARCHAR, n INT", "Ann,NA\nBob,3\n", "Ann|NULL", "Bob|3");
    }

    @Test
    void aFirstRowThatCouldBeEitherNeedsTheOption() throws Exception {
        assertRefuses("Sales,2023\nCosts,1500\n", "line 1", "header or data", "option header");
        assertRefuses("0,1,2\n10,25,30\n", "option header");
        assertRefuses("Ann,\nBob,3\n", "option header");
        assertRefuses("Ann,Rome\nBob,Rome\n", "option header");
        assertThat(read(", header = false")).containsExactly("Ann|Rome", "Bob|Rome");
    }

    @Test
    void aSingleColumnMayHoldCommas() throws Exception {
        assertReads("full name\nSmith, John\nDoe, Jane\n", "Smith, John", "Doe, Jane");
        assertCopies("who VARCHAR", "who\nSmith, John\nCher\n", "Cher", "Smith, John");
        assertReads("weight\n1,5\n2,25\n3\n", "1.5", "2.25", "3.0");
        assertReads("My list\nname, city\nAl, Rio\n", "Al|Rio");
        assertRefuses("Our guests\nSmith, John\nDoe, Jane\n", "line 1", "skip as 1", "delimiter");
        assertThat(read(", delimiter = '|'")).containsExactly("Smith, John", "Doe, Jane");
    }

    @Test
    void aSingleColumnEndsWithItsLastValue() throws Exception {
        assertReads("id\n1\n\n2\n\n \n", "1", "NULL", "2");
        assertThat(read(", skip_blank_rows = false")).containsExactly("1", "NULL", "2", "NULL", "NULL");
        assertReads("s\r\na \r\n" + "\r\n".repeat(9000), "a ");
        assertReads("id\r\r\n1\r\r\n2\r\r\n", "1", "2");
        folder.write("a.csv", "id\n1\n" + "\n".repeat(20_000) + "2\n\n");
        assertThat(read("")).hasSize(20_002);
    }

    @Test
    void titlesMayBeAsWideAsTheTable() throws Exception {
        assertReads("Staff\nname,city\nAl,Rio\n", "Al|Rio");
        assertReads("My report\n\nid\n1\n", "1");
        assertReads("Sales, January\nname,amount\na,5\n", "a|5");
        assertReads("Sales,January\n\nname,amount\na,5\n", "a|5");
        assertReads("# made by x,y\n# v2\nid,n\n1,a\n", "1|a");
        assertReads("Account,4711\nFrom,2024-01-01\n\nname,amount\na,5\n", "a|5");
        assertCopies("k VARCHAR, v INT", "Report,Sales\nBy,Ann\n\nk,v\na,5\n", "a|5");
        assertRefuses("id,v\n1,2\n3,4\n\nname,city\na,b\n", "line 5", "skip, as 4");
        assertRefuses("id,v\n" + "1,2\n".repeat(600) + "\nname,city\na,b\n", "line 603", "another table");
    }

    @Test
    void rowsThatAreNoDataAreRefused() throws Exception {
        assertRefuses("id,price,n\n,$,-\n1,2,3\n", "line 2", "skip_after_header");
        assertRefuses("id,n\n--,-\n1,a\n", "line 2", "skip_after_header");
        assertRefuses("a,b\nx,y\na,b\n", "line 3", "repeats the header");
        assertRefuses("name,v\na,1\nb,2\nTotal sales,3\n", "line 4", "total", "skip_footer, as 1");
        assertRefuses("name,v\na,1\nb,2\nc,4\n,7\n", "line 5", "total");
        assertRefuses("name,v\na,1\nb,2\nSumme,3\n,\nSource: our books,\n", "line 4", "skip_footer, as 2");
        assertRefuses("name,v\na,1\n,\nMade on 1 May,\n", "line 4", "note");
        assertReads("firm,v\nShell,5\nBP,3\nTotal,4\n", "Shell|5", "BP|3", "Total|4");
        assertReads("name,v\na,1\nb,2\n,3\nAl Lee,\n", "a|1", "b|2", "NULL|3", "Al Lee|NULL");

        folder.write("a.csv", "name,v\n" + "a,1\n".repeat(50) + "Total,50\n");
        folder.assertFails("SELECT sum(v) FROM read_csv('@/a.csv', sample_size = 10)", "line 52", "total");
    }

    @Test
    void wordsAreNullWhereTheFileShowsIt() throws Exception {
        assertReads("\"s\",\"x\"\n\"a\",1.5\nNA,NA\n\"NA\",2\n", "a|1.5", "NULL|NULL", "NA|2.0");
        assertReads("land,x\nNA,1\nPE,NA\n", "NA|1", "PE|NULL");
        assertReads("1\t\\N\t\\N\n2\tb\t3\n", "1|NULL|NULL", "2|b|3");
        assertThat(read(", nullstr = ''")).containsExactly("1|\\N|\\N", "2|b|3");
        assertReads("id,s\n1,\\N\n2,NA\n", "1|\\N", "2|NA");
    }

    @Test
    void otherQuotesAndDelimitersAreFound() throws Exception {
        assertReads("'id','n'\n'1','a, b'\n", "1|a, b");
        assertReads("\"s\" \"x\"\n\"a b\" 1.5\n", "a b|1.5");
        assertReads("Name, first;Preis, netto\nA, b;1,5\n", "A, b|1.5");
        assertReads("order no\nA 5\nB 6\n", "A 5", "B 6");
    }

    @Test
    void aTableTellsWhatItsValuesMean() throws Exception {
        assertCopies("v INT, k INT", "v,k\n\"1,234\",1\n", "1234|1");
        assertCopies("v INT, k BOOLEAN", "v;k\n1.234;WAHR\n", "1234|true");
        assertCopies("v DECIMAL(9, 2)", "v\n\"$1,234.50\"\n($2)\n-$5\n", "-5.00", "-2.00", "1234.50");
        assertCopies("v DECIMAL(9, 2), k INT", "v;k\n-1.234,50\u00a0€;1\n", "-1234.50|1");
        folder.write("a.csv", "v,k\n$5,1\n€6,2\n");
        folder.assertFails("COPY t FROM '@/a.csv'", "line 3", "An earlier row is in $");
    }

    @Test
    void rowNumbersAndEmptyColumnsWithoutANameFillNothing() throws Exception {
        assertCopies("id INT, s VARCHAR", ",id,s\n0,7,a\n1,8,b\n", "7|a", "8|b");
        assertCopies("id INT, s VARCHAR", ",id,,s\n,7,,a\n", "7|a");
        folder.write("a.csv", "id,,s\n" + "7,,a\n".repeat(600) + "8,x,b\n");
        folder.assertFails("COPY t FROM '@/a.csv'", "line 602, column 2", "no name");
    }

    private List<String> read(String options) throws SQLException {
        return folder.rows("SELECT * FROM read_csv('@/a.csv'" + options + ")");
    }

    private void assertReads(String text, String... rows) throws Exception {
        folder.write("a.csv", text);
        assertThat(read("")).as(text).containsExactly(rows);
    }

    private void assertCopies(String columns, String text, String... rows) throws Exception {
        folder.write("a.csv", text);
        folder.run("CREATE OR REPLACE TABLE t (" + columns + ")");
        folder.run("COPY t FROM '@/a.csv'");
        assertThat(folder.rows("SELECT * FROM t ORDER BY 1")).as(text).containsExactly(rows);
    }

    private void assertRefuses(String text, String... parts) throws Exception {
        folder.write("a.csv", text);
        folder.assertFails("SELECT * FROM read_csv('@/a.csv')", parts);
    }
}
