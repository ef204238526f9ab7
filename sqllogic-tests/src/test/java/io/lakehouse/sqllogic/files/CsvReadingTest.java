package io.lakehouse.sqllogic.files;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class CsvReadingTest {
    private static final String CLEAN = """
            id,name,zip,amount,sold
            1,Zoë,01234,1234.5,2024-01-15
            2,"Lee, ""Al""\",90210,-20.25,2024-02-03
            3,,00501,7,2024-11-28
            """;
    private static final String SEMICOLONS = CLEAN.replaceAll(",(?! )", ";");
    private static final List<String> ROWS = List.of(
            "1|Zoë|01234|1234.5|2024-01-15", "2|Lee, \"Al\"|90210|-20.25|2024-02-03", "3|NULL|00501|7.0|2024-11-28");
    private static final String READ = "SELECT * FROM read_csv('@/a.csv')";

    private Folder folder;

    @BeforeEach
    void open(@TempDir Path root) throws SQLException {
        folder = new Folder(root, "");
    }

    @AfterEach
    void close() throws SQLException {
        folder.close();
    }

    static Stream<Arguments> variants() throws IOException {
        byte[] clean = CLEAN.getBytes(UTF_8);
        ByteArrayOutputStream members = new ByteArrayOutputStream();
        members.writeBytes(Folder.gzip(Arrays.copyOf(clean, 40)));
        members.writeBytes(Folder.gzip(Arrays.copyOfRange(clean, 40, clean.length)));
        return Stream.of(
                variant("clean", CLEAN),
                variant("semicolons", SEMICOLONS),
                variant("tabs", SEMICOLONS.replace(';', '\t')),
                variant("bars", SEMICOLONS.replace(';', '|')),
                variant("Hive's delimiter", SEMICOLONS.replace(';', '\u0001')),
                variant("carets", SEMICOLONS.replace(';', '^')),
                variant("wide digits", CLEAN.replace("1234.5", "１２３４．５").replace("2024-01-15", "２０２４/０１/１５")),
                variant("zeros kept by a formula", CLEAN.replace("01234", "=\"01234\"")),
                variant("two byte order marks", "\ufeff\ufeff" + CLEAN),
                variant("Czech dates", dates("$3. $2. $1")),
                variant("Hungarian dates", dates("$1. $2. $3.")),
                variant("Excel's hint", "sep=;\r\n" + SEMICOLONS),
                variant("decimal commas", SEMICOLONS.replace('.', ',')),
                variant("thousands points", SEMICOLONS.replace('.', ',').replace("1234,5", "1.234,5")),
                variant("thousands spaces", SEMICOLONS.replace('.', ',').replace("1234,5", "1\u00a0234,5")),
                variant("thousands commas", CLEAN.replace("1234.5", "\"1,234.5\"")),
                variant("quoted decimal commas", CLEAN.replaceAll("(-?\\d+)\\.(\\d+)", "\"$1,$2\"")),
                variant("accountants' minus", CLEAN.replace("-20.25", "(20.25)")),
                variant("byte order mark", "\ufeff" + CLEAN),
                Arguments.of("UTF-16LE", ("\ufeff" + CLEAN).getBytes(StandardCharsets.UTF_16LE)),
                Arguments.of("UTF-16BE, unmarked", CLEAN.getBytes(StandardCharsets.UTF_16BE)),
                Arguments.of("gzip in two members", members.toByteArray()),
                variant("CRLF", CLEAN.replace("\n", "\r\n")),
                variant("CR", CLEAN.replace('\n', '\r')),
                variant("no last line end", CLEAN.strip()),
                variant("blank rows", "\n" + CLEAN.replace("\n2", "\n\n  \n,,,,\n2") + ",,,,\n\n"),
                variant("title", "Sales, by day\n\n" + CLEAN),
                variant("title of semicolons", "Sales, by day\n" + SEMICOLONS),
                variant("padded title", "Sales,,,,\n,,,,\n" + CLEAN),
                variant("details", "Account,4711\nFrom,2024-01-01\n\n" + CLEAN),
                variant("padded details", "Sales,,,,\nFrom,2024-01-01,to,,\n" + CLEAN),
                variant("group names", "Buyer,,,Sale,\n" + CLEAN),
                variant("header in capitals", CLEAN.replace("id,name,zip", "ID,Name ,ZIP")),
                variant("delimiter at each end", CLEAN.replace("\n", ",\n")),
                variant("space after each delimiter", CLEAN.replaceAll(",(?! )", ", ")),
                variant("backslashes", CLEAN.replace("\"\"Al\"\"", "\\\"Al\\\"")),
                variant("day first", dates("$3/$2/$1")),
                variant("month first", dates("$2/$3/$1")),
                variant("dots", dates("$3.$2.$1")),
                variant("year and slashes", dates("$1/$2/$3")),
                variant(
                        "month names",
                        CLEAN.replace("2024-01-15", "15-Jan-2024").replace("2024-02-03", "\"February 3, 2024\"")));
    }

    private static Arguments variant(String name, String text) {
        return Arguments.of(name, text.getBytes(UTF_8));
    }

    private static String dates(String spelling) {
        return CLEAN.replaceAll("(\\d{4})-(\\d\\d)-(\\d\\d)", spelling);
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("variants")
    void aFileAsPeopleSaveItGivesTheRowsOfACleanOne(String name, byte[] content) throws Exception {
        folder.write("a.csv", content);
        assertThat(folder.rows(READ)).as(name).isEqualTo(ROWS);
        assertThat(folder.columns("read_csv('@/a.csv')"))
                .isEqualToIgnoringCase("id BIGINT, name VARCHAR, zip VARCHAR, amount DOUBLE, sold DATE");
        folder.run("CREATE TABLE t (id INT, name VARCHAR, zip VARCHAR, amount DOUBLE, sold DATE)");
        assertThat(folder.run("COPY t FROM '@/a.csv'")).isEqualTo(3);
        assertThat(folder.rows("SELECT * FROM t ORDER BY id")).isEqualTo(ROWS);
    }

    @Test
    void whatIsAmbiguousNamesTheOptionThatSettlesIt() throws Exception {
        folder.write("a.csv", "id,day\n1,01/01/2024\n2,01/02/2024\n");
        folder.assertFails(READ, "a.csv, line 3, column 2 (day)", "'01/02/2024' is ambiguous", "dateformat");
        assertThat(folder.rows("SELECT max(day) FROM read_csv('@/a.csv', dateformat = '%d/%m/%Y')"))
                .containsExactly("2024-02-01");

        folder.write("a.csv", "id;size\n1;1.234\n");
        folder.assertFails(READ, "line 2", "1.234 or 1234", "decimal_separator");
        assertThat(folder.rows("SELECT size FROM read_csv('@/a.csv', decimal_separator = ',')"))
                .containsExactly("1234");

        folder.write("a.csv", "id,city\n1,Oslo\n2,東京\n".getBytes(Charset.forName("Shift_JIS")));
        folder.assertFails(READ, "a.csv, line 3", "not UTF-8", "encoding");
        assertThat(folder.rows("SELECT max(city) FROM read_csv('@/a.csv', encoding = 'Shift_JIS')"))
                .containsExactly("東京");
        folder.write("a.csv", "id,city\n2,東京\n".getBytes(Charset.forName("ISO-2022-JP")));
        folder.assertFails(READ, "ISO-2022-JP", "option encoding");

        folder.write("a.csv", "id,amount\n,EUR\n1,2\n2,3\nTotal,5\n");
        folder.assertFails(READ, "line 2", "skip_after_header");
        folder.assertFails("SELECT * FROM read_csv('@/a.csv', skip_after_header = 1)", "line 5", "skip_footer");
        assertThat(folder.rows("SELECT * FROM read_csv('@/a.csv', skip_after_header = 1, skip_footer = 1)"))
                .containsExactly("1|2", "2|3");
    }

    @Test
    void datesAboveNumbersAreAHeader() throws Exception {
        folder.write("a.csv", "region,2023-01-01,1/22/2023\nN,1,2\nS,3,4\n");
        assertThat(folder.columns("read_csv('@/a.csv')"))
                .isEqualTo("region VARCHAR, 2023-01-01 BIGINT, 1/22/2023 BIGINT");
        folder.write("a.csv", "N,2023-01-01,1\nS,2023-02-01,2\n");
        assertThat(folder.rows(READ)).containsExactly("N|2023-01-01|1", "S|2023-02-01|2");
    }

    @Test
    void aHeaderWithAnUnnamedLastColumnIsNoTitle() throws Exception {
        folder.write("a.csv", "name,age,\nAnna,n/a,new\nBob,5,\nCarl,6,\n");
        assertThat(folder.rows(READ)).containsExactly("Anna|n/a|new", "Bob|5|NULL", "Carl|6|NULL");
    }

    @Test
    void aDelimiterInsideQuotesIsNotTakenForTheFiles() throws Exception {
        folder.write("a.csv", "Anna,\"a;1;c\"\nBob,\"d;2;f\"\n");
        assertThat(folder.rows("SELECT * FROM read_csv('@/a.csv', header = false)"))
                .containsExactly("Anna|a;1;c", "Bob|d;2;f");
        folder.run("COPY (SELECT 'a' AS x, 'b|c|d' AS \"p|q|r\") TO '@/a.csv'");
        assertThat(folder.columns("read_csv('@/a.csv')")).isEqualTo("x VARCHAR, p|q|r VARCHAR");
    }

    @Test
    void aSpellingInDoubtIsSettledByRowsPastTheSample() throws Exception {
        folder.write("a.csv", "day\n" + "01/02/2024\n".repeat(3000) + "13/02/2024\n");
        assertThat(folder.rows("SELECT min(day) FROM read_csv('@/a.csv', sample_size = 2)"))
                .containsExactly("2024-02-01");
    }

    @ParameterizedTest
    @CsvSource({
        "1, 2.5",
        "1, 007",
        "1, +4930123456",
        "1, 99999999999999999999",
        "1.5, 12345678901234567890.1",
        "true, 1",
        "2024-01-01, 2024-01-01 10:00:00",
        "2024-01-01 10:00:00, 2024-01-01 10:00:00+02",
        "2024-01-01 10:00:00, 2024-01-01 10:00:00.123456789"
    })
    void aLaterValueThatTheSampledTypeWouldChangeIsAnError(String early, String late) throws Exception {
        folder.write("a.csv", "x\n" + early + "\n" + early + "\n" + late + "\n");
        folder.assertFails("SELECT x FROM read_csv('@/a.csv', sample_size = 2)", "line 4", late, "sample_size");
        assertThat(folder.rows(READ).get(2)).isEqualTo(late.replace("10:00:00+02", "08:00:00+00"));
    }

    @Test
    void codesStayText() throws Exception {
        folder.write("a.csv", "a,b,c,d,e\n192.168.100.200,123 456,2024-01-15-01,1.,Nan\n");
        assertThat(folder.rows(READ)).containsExactly("192.168.100.200|123 456|2024-01-15-01|1.|Nan");
    }

    @Test
    void aHeaderIsToldFromData() throws Exception {
        folder.write("a.csv", "1,a\n2,b\n");
        assertThat(folder.columns("read_csv('@/a.csv')")).isEqualTo("column0 BIGINT, column1 VARCHAR");
        folder.write("a.csv", "land,2023,2024\nPeru,1,2\n");
        assertThat(folder.rows(READ)).containsExactly("Peru|1|2");
        folder.write("a.csv", "My list\nname,city\nAl,Rio\n");
        assertThat(folder.rows(READ)).containsExactly("Al|Rio");
        folder.write("a.csv", ",n,N\n0,1,2\n");
        assertThat(folder.columns("read_csv('@/a.csv')")).isEqualTo("column0 BIGINT, n BIGINT, N_1 BIGINT");
    }

    @Test
    void aMalformedRowNamesItsPlace() throws Exception {
        folder.write("a.csv", "id,name,note\n1,\"two\nlines\",x\n2,Lee, Al,\n");
        folder.assertFails(READ, "a.csv, line 4, column 4", "4 fields");
        folder.write("a.csv", CLEAN + CLEAN);
        folder.assertFails(READ, "line 5", "repeats the header");
        folder.write("a.csv", "id,name\n1,a\n2\n");
        folder.assertFails(READ, "line 3", "null_padding");
        assertThat(folder.rows("SELECT * FROM read_csv('@/a.csv', null_padding = true)"))
                .containsExactly("1|a", "2|NULL");
        assertThat(folder.rows("SELECT * FROM read_csv('@/a.csv', ignore_errors = true)"))
                .containsExactly("1|a");
        folder.write("a.csv", "id,name\n1,\"open\n2,b\n");
        folder.assertFails(READ, "line 2, column 2", "never closed");
        assertThat(folder.rows("SELECT name FROM read_csv('@/a.csv', quote = '')"))
                .containsExactly("\"open", "b");
        folder.write("a.csv", "id,name\n1,\"a\"b\n");
        folder.assertFails(READ, "line 2, column 2", "closing quote");
        folder.write("a.csv", Arrays.copyOf(Folder.gzip(CLEAN.getBytes(UTF_8)), 60));
        folder.assertFails(READ, "a.csv", "cut short");
    }

    @Test
    void optionsDeclareColumns() throws Exception {
        folder.write("a.csv", "# note\n007::NA\n8::x\n");
        assertThat(folder.rows("SELECT * FROM read_csv('@/a.csv', sep = '::', comment = '#', nullstr = ['NA'],"
                        + " columns = {'n': 'INT', 's': 'VARCHAR'})"))
                .containsExactly("7|NULL", "8|x");
        folder.write("a.csv", CLEAN);
        assertThat(folder.columns("read_csv('@/a.csv', all_varchar = true, types = {'ZIP': 'INT'}, names = ['k'])"))
                .isEqualTo("k VARCHAR, name VARCHAR, zip INTEGER, amount VARCHAR, sold VARCHAR");
        folder.assertFails("SELECT * FROM read_csv('@/a.csv', heder = true)", "Did you mean 'header'?");
    }

    @Test
    void filesAreUnitedByNameWithTheColumnsOfTheirFolders() throws Exception {
        folder.write("lake/year=2023/city=S%C3%A3o Paulo/a.csv", "id,n\n1,2\n");
        folder.write(
                "lake/year=2024/city=__HIVE_DEFAULT_PARTITION__/b.CSV.gz",
                Folder.gzip("N;ID;note\n2,5;2;x\n".getBytes(UTF_8)));
        folder.write("lake/year=2024/city=x/empty.csv", "");
        folder.write("lake/_SUCCESS", "");
        assertThat(folder.rows("SELECT * FROM read_csv('@/lake') ORDER BY id"))
                .containsExactly("1|2.0|NULL|2023|São Paulo", "2|2.5|x|2024|NULL");
        assertThat(folder.rows("SELECT id, filename = _file FROM read_csv('@/lake/*/*/*', filename = true)"
                        + " WHERE year = 2024"))
                .containsExactly("2|true");
        folder.assertFails("SELECT * FROM read_csv('@/lake', union_by_name = false)", "a.csv lacks");
    }

    @Test
    void aLargeFileIsReadInPiecesWhateverItsQuotesHold() throws Exception {
        int rows = 17_000;
        StringBuilder text = new StringBuilder("6\" pipes\nid,size,note\n");
        for (int id = 1; id <= rows; id++) {
            text.append(id)
                    .append(",6\",\"")
                    .append("1,\"\"x\"\"\r\n".repeat(110))
                    .append("\"\n");
        }
        folder.write("a.csv", text.toString());
        String read = " FROM read_csv('@/a.csv', sample_size = 10)";
        assertThat(folder.rows("SELECT count(*), sum(id), min(length(note)), max(length(note))" + read))
                .containsExactly(rows + "|" + rows * (rows + 1) / 2 + "|770|770");
        folder.write("a.csv", text + "x,y,z\n");
        folder.assertFails("SELECT sum(id)" + read, "line " + (3 + rows * 111) + ", column 1 (id)");
    }
}
