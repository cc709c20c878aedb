package dev.servelens;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.servelens.internal.testing.Fixtures;
import dev.servelens.internal.testing.Sweep;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.ss.usermodel.WorkbookFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tech.tablesaw.api.BooleanColumn;
import tech.tablesaw.api.DateColumn;
import tech.tablesaw.api.DoubleColumn;
import tech.tablesaw.api.StringColumn;
import tech.tablesaw.api.Table;

class ComposingTest {
  @TempDir Path folder;

  private static List<Cell> cells(Path file) throws IOException {
    List<Cell> cells = new ArrayList<>();
    try (Workbook book = WorkbookFactory.create(Files.newInputStream(file))) {
      for (Sheet sheet : book) {
        sheet.forEach(row -> row.forEach(cells::add));
      }
    }
    return cells;
  }

  @Test
  void aReportHoldsWhatWasAddedInItsOrderAndInBothLanguages() throws IOException {
    Study study = Sweep.read(folder.resolve("in"));
    Report.titled("Budgets", "预算")
        .headline("Take the large one.", "选大的。")
        .text("<b>raw</b>")
        .heading("Why", "原因")
        .add(study.best("output_tps"))
        .add(study.plot().title("Curves", "曲线"))
        .add(study.compare("config=small", "config=large"))
        .add(study.fit("log(output_tps) ~ log(concurrency)"))
        .add(Table.create("Mine", DoubleColumn.create("n", 4321.5)))
        .sections(study, "method")
        .writeTo(folder.resolve("out"));

    assertThat(folder.resolve("out/report.html"))
        .content(StandardCharsets.UTF_8)
        .containsSubsequence(
            "Take the large one.",
            "&lt;b&gt;raw",
            "Why",
            "2,400",
            "Curves",
            "least squares",
            "Mine",
            "Method")
        .contains("选大的。", "曲线", "<svg")
        .doesNotContain("<b>raw");
    assertThat(folder.resolve("out/report.md"))
        .content(StandardCharsets.UTF_8)
        .contains("Take the large one.", "选大的。", "2,400")
        .doesNotContain("<b>raw");
    assertThat(cells(folder.resolve("out/report.xlsx")))
        .extracting(Cell::toString)
        .contains("2400.0", "4321.5", "Take the large one.", "选大的。");
  }

  @Test
  void aWrongSectionGetsTheNearest() {
    assertThatThrownBy(() -> Report.titled("t").sections(Sweep.read(folder), "findngs"))
        .hasMessageContaining("Did you mean")
        .hasMessageContaining("findings");
  }

  @Test
  void aReportNeverReplacesAFileWrittenByHand() {
    Path theirs = Fixtures.write(folder, "report.md", "# Mine");

    assertThatThrownBy(() -> Report.titled("t").text("a").writeTo(folder))
        .isInstanceOf(ServelensException.class);
    assertThat(theirs).hasContent("# Mine");
  }

  @Test
  void anyTableBecomesASheetWhoseTextStaysText() throws IOException {
    Table table =
        Table.create(
            StringColumn.create("note", "=1+1", ""),
            DoubleColumn.create("output_tps", 1234.5, Double.NaN),
            DoubleColumn.create("far", Double.POSITIVE_INFINITY, 1),
            BooleanColumn.create("ok", true, false),
            DateColumn.create("day", LocalDate.of(2026, 1, 2), LocalDate.of(2026, 1, 3)));
    List<Cell> cells = cells(Servelens.save(table, folder.resolve("t.xlsx").toString()));

    assertThat(cells)
        .extracting(Cell::toString, Cell::getCellType)
        .contains(tuple("=1+1", CellType.STRING), tuple("1234.5", CellType.NUMERIC));
    assertThat(cells)
        .extracting(Cell::toString)
        .anyMatch(text -> text.contains("Output throughput (tok/s)") && text.contains("输出吞吐量"));
    assertThat(cells)
        .extracting(Cell::getCellType)
        .doesNotContain(CellType.FORMULA, CellType.ERROR);
  }

  @Test
  void aTableThatTheUserChangedCitesNoOriginOfTheOldFigures() throws IOException {
    Table table = Sweep.read(folder).summarise().table();
    Path file = folder.resolve("t.xlsx");

    assertThat(cells(Servelens.save(table, file.toString())))
        .anyMatch(cell -> cell.toString().contains("runs.csv:2"));
    table.doubleColumn("output_tps").set(0, 77.0);
    assertThat(cells(Servelens.save(table, file.toString())))
        .extracting(Cell::toString)
        .contains("77.0")
        .noneMatch(text -> text.contains("runs.csv:2"));
  }
}
