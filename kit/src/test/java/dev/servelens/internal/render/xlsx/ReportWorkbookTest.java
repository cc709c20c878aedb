package dev.servelens.internal.render.xlsx;

import static dev.servelens.internal.render.xlsx.Workbooks.LIMITS;
import static dev.servelens.internal.render.xlsx.Workbooks.at;
import static dev.servelens.internal.render.xlsx.Workbooks.value;
import static dev.servelens.internal.render.xlsx.Workbooks.values;
import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.Report;
import dev.servelens.Servelens;
import dev.servelens.Study;
import dev.servelens.internal.check.WrittenTargets;
import dev.servelens.internal.doc.Document;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.WrittenLimit;
import dev.servelens.internal.render.Words;
import dev.servelens.internal.report.ReportContent;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.tables.RunTables;
import dev.servelens.internal.testing.Fixtures;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Stat;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.xssf.usermodel.XSSFSheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tech.tablesaw.api.DoubleColumn;
import tech.tablesaw.api.Table;

class ReportWorkbookTest {
  private static final String OUTPUT = "Output throughput (tok/s)";

  private static Path folder;
  private static Path small;

  @BeforeAll
  static void write(@TempDir Path temporary) {
    folder = temporary;
    small = Workbooks.report(folder);
  }

  private static void recalculate(XSSFWorkbook book) {
    book.getCreationHelper().createFormulaEvaluator().evaluateAll();
  }

  private static XSSFWorkbook of(Document document, List<Words> languages, int mostRows)
      throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Xlsx.write(document, languages, out, mostRows);
    return new XSSFWorkbook(new ByteArrayInputStream(out.toByteArray()));
  }

  private static Document report() {
    return ReportContent.of(Fixtures.load(folder.resolve("study"))).document();
  }

  @Test
  void theDecisionComesFirstOnOnePageWithLinesToSign() throws IOException {
    XSSFSheet page = Workbooks.open(small).getSheetAt(0);
    assertThat(page.getSheetName()).isEqualTo("Decision");
    assertThat(page.getFitToPage()).isTrue();
    assertThat(page.getPrintSetup().getFitHeight()).isOne();
    assertThat(page.getPrintSetup().getFitWidth()).isOne();
    assertThat(values(page))
        .containsSubsequence(
            "Question", OUTPUT, 1000.0, 1500.0, 0.5, "Reviewer:", "Date:", "Signature:")
        .anyMatch(text -> text.toString().contains("sentences are not recalculated"));
  }

  @Test
  void tenSheetsAreInViewAndTheGuideNamesTheRest() throws IOException {
    XSSFWorkbook book = of(report(), List.of(Words.CHINESE, Words.ENGLISH), 1000);
    List<String> visible = Workbooks.visible(book);
    assertThat(visible).hasSize(10).startsWith("决策", "Decision").endsWith("测试 runs", "说明 Guide");
    String guide = values(book.getSheet("说明 Guide")).toString();
    assertThat(guide).contains("Unhide");
    for (Sheet sheet : book) {
      String name = sheet.getSheetName();
      assertThat(book.getPrintArea(book.getSheetIndex(sheet)) != null)
          .as(name)
          .isEqualTo(visible.contains(name));
      assertThat(visible.contains(name) || guide.contains(name)).as(name).isTrue();
    }
    assertThat(book.getSheet("测试 runs").getRepeatingRows().formatAsString()).isEqualTo("1:1");
    assertThat(book.getSheet("测量值 measurements").getLastRowNum()).isEqualTo(7 * 6);
  }

  @Test
  void recalculatingChangesNoCell() throws IOException {
    XSSFWorkbook book = Workbooks.open(small);
    recalculate(book);
    for (Sheet written : Workbooks.open(small)) {
      assertThat(values(book.getSheet(written.getSheetName()))).isEqualTo(values(written));
    }
  }

  @Test
  void anEditedRunLimitOrWeightFlowsThrough() throws IOException {
    XSSFWorkbook book = Workbooks.open(small);
    Workbooks.edit(book);
    recalculate(book);
    Workbooks.assertEditsFollowed(book);
  }

  @Test
  void aRepeatThatWasSetAsideCountsOnlyTowardsFailures() throws IOException {
    XSSFWorkbook book = Workbooks.open(small);
    Sheet runs = book.getSheet("runs");
    at(runs, OUTPUT, 62.0).setCellValue(1);
    at(runs, "Failed requests", 1490.0).setCellValue(9);
    recalculate(book);
    assertThat(value(at(book.getSheet("Decision"), "large", OUTPUT))).isEqualTo(1500.0);
    assertThat(value(at(book.getSheet("scorecard"), "Outcome", "large", "failed_requests<5", 9.0)))
        .isEqualTo("fail");
  }

  @Test
  void anEmptyLimitJudgesNothingAndATypedOneMayBeTurned() throws IOException {
    XSSFWorkbook book = Workbooks.open(small);
    Sheet page = book.getSheet("Decision");
    assertThat(value(at(page, "Mark of large", OUTPUT))).isEqualTo("");
    at(book.getSheet(LIMITS), "Limit", "ttft_ms_p90").setBlank();
    at(book.getSheet(LIMITS), "Limit", "output_tps").setCellValue(1200);
    at(book.getSheet(LIMITS), "Must be", "output_tps").setCellValue("<=");
    recalculate(book);
    assertThat(value(at(page, "Mark of large", "TTFT p90 (ms)"))).isEqualTo("");
    assertThat(value(at(page, "Mark of large", OUTPUT))).isEqualTo("fail");
  }

  @Test
  void aFigureWhoseRunsAreCutOffIsAFixedValue() throws IOException {
    XSSFWorkbook book = of(report(), List.of(Words.ENGLISH), 5);
    Cell figure = at(book.getSheet("Decision"), "large", OUTPUT);
    assertThat(figure.getCellType()).isEqualTo(CellType.NUMERIC);
    assertThat(figure.getNumericCellValue()).isEqualTo(1500);
    assertThat(book.getFontAt(figure.getCellStyle().getFontIndex()).getItalic()).isTrue();
  }

  @Test
  void aLimitThatADocumentStatesIsEditableAtItsOwnLoad() throws IOException {
    Figure limit = Figure.of(Metric.OUTPUT_TPS, Stat.VALUE, 150, Origin.of("plan.md", 3));
    List<Fact> facts = new ArrayList<>();
    for (int load : List.of(1, 8)) {
      BenchRun run = Fixtures.run("c" + load, "concurrency=" + load + " output_tps=" + 100 * load);
      facts.add(run);
      facts.add(new WrittenLimit(limit, false, true, run.settings(), "=at least 150", true));
    }
    Dataset data = Fixtures.dataset(facts);
    List<Rows> tables = List.of(WrittenTargets.part(data).tables().get(0), RunTables.runs(data));
    XSSFWorkbook book =
        of(
            new Document(Message.verbatim("t"), List.of(), List.of(), tables),
            List.of(Words.ENGLISH),
            100);
    Sheet written = book.getSheet("written_limits");
    assertThat(value(at(written, "Outcome", 100.0))).isEqualTo("fail");

    at(book.getSheet(LIMITS), "Limit", 100.0).setCellValue(90);
    at(book.getSheet("runs"), OUTPUT, "c8").setCellValue(120);
    recalculate(book);
    assertThat(value(at(written, "Outcome", 100.0, "output_tps>=90"))).isEqualTo("pass");
    assertThat(value(at(written, "Outcome", 120.0, "output_tps>=150"))).isEqualTo("fail");
  }

  @Test
  void whatTheUserAddedStaysInViewAsFarAsTenAllow() throws IOException {
    Study study = Servelens.read(folder.resolve("study").toString());
    Report own =
        study.report().text("My words").add(Table.create("mine", DoubleColumn.create("n", 4321.5)));
    XSSFWorkbook book = Workbooks.open(own.save(folder.resolve("own.xlsx").toString()));
    assertThat(Workbooks.visible(book)).hasSize(10).startsWith("Decision", "决策", "Summary 摘要");
    assertThat(
            Workbooks.visible(book).stream().flatMap(name -> values(book.getSheet(name)).stream()))
        .contains("My words", 4321.5);

    Report many = Report.titled("Many");
    for (int i = 1; i <= 12; i++) {
      many = many.add(Table.create("t" + i, DoubleColumn.create("n", i + 0.5)));
    }
    XSSFWorkbook crowded = Workbooks.open(many.save(folder.resolve("many.xlsx").toString()));
    assertThat(Workbooks.visible(crowded)).hasSize(10);
    assertThat(values(crowded.getSheetAt(9))).contains(9.5);
    assertThat(crowded).anyMatch(sheet -> values(sheet).contains(12.5));
  }

  @Test
  void coloursHaveFourBytesInSheetsAndThreeInCharts() throws IOException {
    Path heatmap = folder.resolve("heatmap.xlsx");
    Fixtures.cli(
        "plot",
        Workbooks.study(folder),
        "--kind=heatmap",
        "--x=concurrency",
        "--y=max_num_seqs",
        "-o",
        heatmap);
    StringBuilder xml = new StringBuilder();
    for (Path book : List.of(small, heatmap)) {
      try (ZipFile parts = new ZipFile(book.toFile())) {
        for (ZipEntry part : Collections.list(parts.entries())) {
          xml.append(new String(parts.getInputStream(part).readAllBytes(), StandardCharsets.UTF_8));
        }
      }
    }
    String all = xml.toString();
    assertThat(all).contains("<colorScale>", "<dxf>", "srgbClr");
    assertThat(
            Pattern.compile("(?: rgb|srgbClr val)=\"\\w*\"")
                .matcher(all)
                .results()
                .map(MatchResult::group))
        .allMatch(colour -> colour.matches(" rgb=\"FF[0-9A-F]{6}\"|srgbClr val=\"[0-9A-F]{6}\""));
  }
}
