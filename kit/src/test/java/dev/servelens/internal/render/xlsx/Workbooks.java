package dev.servelens.internal.render.xlsx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.servelens.internal.testing.Fixtures;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;

/** A small study's workbook, and ways to find its cells as a reviewer does. */
final class Workbooks {
  static final String LIMITS = "Limits and weights";

  /** The last run lost requests, so it does not count towards the medians. */
  private static final String RUNS =
      """
      config,max_num_seqs,concurrency,output_tps,total_tps,ttft_ms_p90,itl_ms_p99,failed_requests,completed_requests
      small,8,16,1000,5000,300,20,0,64
      large,32,16,1500,7500,400,30,0,64
      small,8,16,1013,5057,317,22,0,64
      large,32,16,1517,7583,419,33,0,64
      small,8,16,990,4950,290,19,0,64
      large,32,16,1490,7450,390,29,0,64
      large,32,16,1500,7500,400,30,2,62
      """;

  private static final String WISHES =
      """
      baseline: small
      targets: ['ttft_ms_p90<500', 'failed_requests<5']
      scores:
        mix: 2 * output_tps + 0.5 * total_tps
      """;

  private Workbooks() {}

  static Path study(Path folder) {
    Fixtures.write(folder, "study/runs.csv", RUNS);
    Fixtures.write(folder, "study/servelens.yaml", WISHES);
    return folder.resolve("study");
  }

  /** The study's report in English. */
  static Path report(Path folder) {
    Fixtures.Outcome outcome =
        Fixtures.cli("report", study(folder), "--lang", "en", "-o", folder.resolve("small"));
    assertThat(outcome.status()).as(outcome.err()).isZero();
    return folder.resolve("small/report.xlsx");
  }

  static XSSFWorkbook open(Path file) throws IOException {
    return new XSSFWorkbook(new ByteArrayInputStream(Files.readAllBytes(file)));
  }

  static List<String> visible(XSSFWorkbook book) {
    return IntStream.range(0, book.getNumberOfSheets())
        .filter(i -> !book.isSheetHidden(i))
        .mapToObj(book::getSheetName)
        .toList();
  }

  static List<Cell> cells(Sheet sheet) {
    List<Cell> cells = new ArrayList<>();
    sheet.forEach(row -> row.forEach(cells::add));
    return cells;
  }

  static CellType result(Cell cell) {
    return cell.getCellType() == CellType.FORMULA
        ? cell.getCachedFormulaResultType()
        : cell.getCellType();
  }

  /** What a cell shows: a number, or else text. */
  static Object value(Cell cell) {
    return switch (result(cell)) {
      case NUMERIC -> cell.getNumericCellValue();
      case STRING, BLANK -> cell.getStringCellValue();
      default -> cell.toString();
    };
  }

  static List<Object> values(Sheet sheet) {
    return cells(sheet).stream().map(Workbooks::value).toList();
  }

  /** The cell under a heading, in the first row below it that shows all these values. */
  static Cell at(Sheet sheet, String heading, Object... shown) {
    Cell top =
        cells(sheet).stream().filter(cell -> value(cell).equals(heading)).findFirst().orElseThrow();
    for (Row row : sheet) {
      List<Object> values = new ArrayList<>();
      row.forEach(cell -> values.add(value(cell)));
      if (row.getRowNum() > top.getRowIndex() && values.containsAll(List.of(shown))) {
        return row.getCell(top.getColumnIndex());
      }
    }
    throw new AssertionError("no row of " + sheet.getSheetName() + " shows " + List.of(shown));
  }

  /**
   * Slows two of the candidate's runs, tightens a limit, sets an empty one and changes a weight.
   */
  static void edit(XSSFWorkbook book) {
    Sheet runs = book.getSheet("runs");
    at(runs, "Output throughput (tok/s)", 1517.0).setCellValue(1200);
    at(runs, "Output throughput (tok/s)", 1490.0).setCellValue(1100);
    Sheet limits = book.getSheet(LIMITS);
    at(limits, "Limit", "ttft_ms_p90").setCellValue(350);
    at(limits, "Limit", "output_tps").setCellValue(1100);
    at(limits, "Weight", "total_tps").setCellValue(1);
  }

  /** Holds a workbook that was recalculated after {@link #edit} to what must follow. */
  static void assertEditsFollowed(XSSFWorkbook book) {
    Sheet page = book.getSheet("Decision");
    String output = "Output throughput (tok/s)";
    assertThat(value(at(page, "large", output))).isEqualTo(1200.0);
    assertThat(at(page, "Change", output).getNumericCellValue()).isCloseTo(0.2, within(1e-12));
    assertThat(value(at(page, "Mark of large", output, ">=1100"))).isEqualTo("pass");
    assertThat(value(at(page, "Mark of large", "TTFT p90 (ms)", "<350"))).isEqualTo("fail");
    assertThat(value(at(page, "large", "mix"))).isEqualTo(2 * 1200.0 + 7500);
    assertThat(values(page)).anyMatch(text -> text.toString().startsWith("Edited:"));
    assertThat(value(at(book.getSheet(LIMITS), "Outcome", "output_tps"))).isEqualTo("fail");
    Sheet scorecard = book.getSheet("scorecard");
    assertThat(value(at(scorecard, "Outcome", "large", "ttft_ms_p90<350"))).isEqualTo("fail");
    assertThat(value(at(scorecard, "Outcome", "small", "ttft_ms_p90<350"))).isEqualTo("pass");
    assertThat(value(at(book.getSheet("comparison"), "B", "output_tps"))).isEqualTo(1200.0);
    assertThat(value(at(book.getSheet("scores"), "mix", "large"))).isEqualTo(9900.0);
    assertThat(value(at(book.getSheet("throughput"), "Score mix", "large"))).isEqualTo(9900.0);
    assertThat(value(at(book.getSheet("concurrency"), output, "large"))).isEqualTo(1200.0);
  }
}
