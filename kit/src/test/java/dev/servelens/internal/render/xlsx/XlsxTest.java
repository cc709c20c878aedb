package dev.servelens.internal.render.xlsx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Document;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.record.InputFile;
import dev.servelens.internal.render.Documents;
import dev.servelens.internal.testing.Fixtures;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Unit;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.DataFormatter;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.util.CellReference;
import org.apache.poi.xssf.usermodel.XSSFCell;
import org.apache.poi.xssf.usermodel.XSSFChart;
import org.apache.poi.xssf.usermodel.XSSFSheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class XlsxTest {
  private static final String TRIALS = "trials 测试";
  private static final String LIMITS = "Limits and weights 限值与权重";
  private static final byte[] EVERYTHING = bytes(Documents.everything(), 1000);

  private static byte[] bytes(Document document, int mostRows) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try {
      Xlsx.write(document, Documents.BOTH, out, mostRows);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toByteArray();
  }

  private static XSSFWorkbook open(byte[] bytes) throws IOException {
    return new XSSFWorkbook(new ByteArrayInputStream(bytes));
  }

  private static XSSFCell cell(XSSFSheet sheet, String address) {
    CellReference at = new CellReference(address);
    return sheet.getRow(at.getRow()).getCell(at.getCol());
  }

  private static List<String> texts(Sheet sheet) {
    DataFormatter formatter = new DataFormatter(Locale.ROOT);
    formatter.setUseCachedValuesForFormulaCells(true);
    List<String> texts = new ArrayList<>();
    sheet.forEach(row -> row.forEach(cell -> texts.add(formatter.formatCellValue(cell))));
    return texts;
  }

  private static Rows column(String name, Column column, List<?> values) {
    return Rows.of(name, Message.verbatim(name), values).add(column, value -> value).build();
  }

  @Test
  void opensWithASummaryThatLinksToEverySheetInView() throws IOException {
    XSSFWorkbook book = open(EVERYTHING);
    assertThat(book)
        .extracting(Sheet::getSheetName)
        .containsExactly(
            "Summary 摘要", LIMITS, "Charts 图表", TRIALS, "Glossary 术语表", "Chart data 图表数据");
    assertThat(texts(book.getSheetAt(0)))
        .contains("output throughput 1,416 tok/s", "输出吞吐量 1,416 tok/s");
    assertThat(book.getSheetAt(0).getHyperlinkList())
        .extracting(link -> new CellReference(link.getAddress()).getSheetName())
        .containsExactlyInAnyOrder(LIMITS, "Charts 图表", TRIALS, "Glossary 术语表");
    assertThat(texts(book.getSheet("Glossary 术语表")))
        .contains("output_tps", "score")
        .doesNotContain("ttft_ms");
  }

  @Test
  void aTableHasBilingualHeadersRealValuesAndItsSources() throws IOException {
    XSSFSheet sheet = open(EVERYTHING).getSheet(TRIALS);
    assertThat(texts(sheet))
        .contains(
            "Output throughput (tok/s)\n输出吞吐量（tok/s）", "1,416.40", "+25.0%", "runs/a b.json:250");
    assertThat(cell(sheet, "C3").getNumericCellValue()).isEqualTo(80.125);
    assertThat(cell(sheet, "H2").getLocalDateTimeCellValue()).isEqualTo("2031-03-04T12:04:10");
    assertThat(cell(sheet, "I4")).as("a missing value").isNull();
    assertThat(cell(sheet, "G4").getCellStyle().getFillForegroundColorColor().getARGBHex())
        .endsWith("FDE7E1");
    assertThat(sheet.getPaneInformation().getHorizontalSplitPosition()).isEqualTo((short) 1);
    assertThat(sheet.getCTWorksheet().getAutoFilter().getRef()).isEqualTo("A1:J4");
  }

  @Test
  void usersTextIsNeverAFormula() throws IOException {
    XSSFCell name = cell(open(EVERYTHING).getSheet(TRIALS), "A3");
    assertThat(name.getCellType()).isEqualTo(CellType.STRING);
    assertThat(name.getStringCellValue()).isEqualTo(Documents.AWKWARD);
  }

  @Test
  void editingAWeightOrAFigureRecomputes() throws IOException {
    XSSFWorkbook book = open(EVERYTHING);
    XSSFSheet sheet = book.getSheet(TRIALS);
    assertThat(cell(sheet, "F2").getNumericCellValue()).isEqualTo(4 * 250 + 0.5 * 1000);
    Workbooks.at(book.getSheet(LIMITS), "Weight\n权重", "output_tps").setCellValue(10);
    cell(sheet, "C2").setCellValue(125);
    book.getCreationHelper().createFormulaEvaluator().evaluateAll();
    assertThat(cell(sheet, "F2").getNumericCellValue()).isEqualTo(10 * 250 + 0.5 * 1000);
    assertThat(cell(sheet, "E2").getNumericCellValue()).isEqualTo(1.0);
  }

  @Test
  void aFormulaThatWouldChangeTheFigureIsLeftOut() throws IOException {
    Rows rows =
        Rows.of("r", Message.verbatim("r"), List.of(2.0, 7.0))
            .add(Column.number("a", "vocab.run", Unit.NONE), stated -> 4)
            .add(Column.number("b", "vocab.run", Unit.NONE), stated -> 8)
            .add(
                Column.number("ratio", "vocab.run", Unit.TIMES)
                    .computedAs(new Column.Formula.Ratio("b", "a", 0)),
                stated -> stated)
            .build();
    XSSFSheet sheet = open(bytes(Document.of(rows), 100)).getSheet("r");
    assertThat(Stream.of("C2", "C3").map(address -> cell(sheet, address)))
        .extracting(Cell::getCellType, Cell::getNumericCellValue)
        .containsExactly(tuple(CellType.FORMULA, 2.0), tuple(CellType.NUMERIC, 7.0));
  }

  @Test
  void nativeChartsReadTheCellsWhoseValuesTheyCache() throws IOException {
    XSSFWorkbook book = open(EVERYTHING);
    List<XSSFChart> charts = book.getSheet("Charts 图表").getDrawingPatriarch().getCharts();
    assertThat(charts).hasSize(7);
    var area = charts.get(0).getCTChart().getPlotArea();
    assertThat(area.getValAxArray(0).getScaling().getLogBase().getVal()).isEqualTo(2);
    var values = area.getScatterChartArray(0).getSerArray(1).getYVal().getNumRef();
    assertThat(values.getF()).isEqualTo("'Chart data 图表数据'!$D$8:$D$13");
    assertThat(values.getNumCache().getPtArray(0).getV()).isEqualTo("200.0");
    assertThat(cell(book.getSheet("Chart data 图表数据"), "D8").getNumericCellValue()).isEqualTo(200);
  }

  @Test
  void pastTheRowLimitTheSheetAndTheSummarySaySo() throws IOException {
    XSSFWorkbook book =
        open(
            bytes(
                Document.of(
                    column(
                        "n",
                        Column.integer("line", "vocab.line"),
                        IntStream.range(0, 80).boxed().toList())),
                50));
    assertThat(book.getSheet("n").getPhysicalNumberOfRows()).isEqualTo(50);
    for (Sheet sheet : List.of(book.getSheet("n"), book.getSheetAt(0))) {
      assertThat(texts(sheet)).anyMatch(text -> text.contains("first 48 of 80 rows"));
    }
  }

  @Test
  void whatACellCannotHoldBecomesText() throws IOException {
    List<Object> values =
        List.of(Double.POSITIVE_INFINITY, 9_007_199_254_740_993L, "bell\u0007", "x".repeat(40_000));
    assertThat(
            texts(
                open(bytes(Document.of(column("v", Column.setting("seed"), values)), 100))
                    .getSheet("v")))
        .endsWith("∞", "9007199254740993", "bell\uFFFD", "x".repeat(32_766) + "…");
  }

  @Test
  void aSmallNumberIsNeverShownAsZero() throws IOException {
    Rows rows =
        column("v", Column.number("value", "vocab.run", Unit.NONE), List.of(1200.0, 0.25, 0.00004));
    assertThat(texts(open(bytes(Document.of(rows), 100)).getSheet("v")))
        .endsWith("0.250", "4.00E-05");
  }

  @Test
  void sheetNamesAreLegalAndDistinct() throws IOException {
    List<Rows> tables =
        Stream.of("history", "a/b:c", "'quoted'", "n".repeat(40) + 1, "n".repeat(40) + 2)
            .map(name -> column(name, Column.integer("line", "vocab.line"), List.of(1)))
            .toList();
    assertThat(open(bytes(new Document(Message.verbatim("t"), List.of(), List.of(), tables), 100)))
        .extracting(Sheet::getSheetName)
        .contains("history 2", "a b c", "’quoted’", "n".repeat(30) + "…", "n".repeat(28) + "… 2");
  }

  @Test
  void theZoneAndLocaleChangeNoByte() {
    TimeZone zone = TimeZone.getDefault();
    Locale locale = Locale.getDefault();
    try {
      TimeZone.setDefault(TimeZone.getTimeZone("Pacific/Chatham"));
      Locale.setDefault(Locale.forLanguageTag("tr-TR"));
      assertThat(bytes(Documents.everything(), 1000)).isEqualTo(EVERYTHING);
    } finally {
      TimeZone.setDefault(zone);
      Locale.setDefault(locale);
    }
  }

  @Test
  void aCopyUnderAnyNameIsNeverReadAsEvidence(@TempDir Path folder) throws IOException {
    Files.write(folder.resolve("for the reviewer.xlsx"), EVERYTHING);
    Fixtures.write(folder, "runs.csv", "concurrency,output_tps\n4,310\n");
    assertThat(Fixtures.load(folder).facts(InputFile.class))
        .extracting(InputFile::status)
        .containsExactlyInAnyOrder(InputFile.Status.READ, InputFile.Status.SKIPPED);
  }
}
