package dev.servelens.internal.render.xlsx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.servelens.internal.render.Documents;
import dev.servelens.internal.render.Programs;
import dev.servelens.internal.testing.Fixtures;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellType;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.xssf.usermodel.XSSFSheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Has LibreOffice load, recalculate and save our workbooks, and compares what comes back. */
class LibreOfficeIT {
  private static final String ALWAYS_RECALCULATE =
      """
      <oor:items xmlns:oor="http://openoffice.org/2001/registry">
      <item oor:path="/org.openoffice.Office.Calc/Formula/Load">
      <prop oor:name="OOXMLRecalcMode" oor:op="fuse"><value>0</value></prop></item>
      </oor:items>
      """;

  private static Path folder;

  @BeforeAll
  static void convert(@TempDir Path temporary) throws IOException, InterruptedException {
    folder = temporary;
    Path office = Programs.require("soffice", "libreoffice");
    Fixtures.Outcome outcome =
        Fixtures.cli("report", Fixtures.H200, "--slo", "ttft_ms_p90<500", "-o", folder);
    assertThat(outcome.status()).as(outcome.err()).isZero();
    try (OutputStream out = Files.newOutputStream(folder.resolve("awkward.xlsx"))) {
      Xlsx.write(Documents.everything(), Documents.BOTH, out);
    }
    try (XSSFWorkbook book = Workbooks.open(Workbooks.report(folder));
        OutputStream out = Files.newOutputStream(folder.resolve("edited.xlsx"))) {
      Workbooks.edit(book);
      book.write(out);
    }
    Fixtures.write(folder, "profile/user/registrymodifications.xcu", ALWAYS_RECALCULATE);
    Programs.run(
        folder,
        new ProcessBuilder(
                office.toString(),
                "-env:UserInstallation=" + folder.resolve("profile").toUri(),
                "--headless",
                "--convert-to",
                "xlsx",
                "--outdir",
                "saved",
                "report.xlsx",
                "awkward.xlsx",
                "edited.xlsx")
            .directory(folder.toFile()));
  }

  private static XSSFWorkbook open(String name) throws IOException {
    return Workbooks.open(folder.resolve(name));
  }

  private static int charts(XSSFSheet sheet) {
    return sheet.getDrawingPatriarch() == null ? 0 : sheet.getDrawingPatriarch().getCharts().size();
  }

  /** A file that needs repair is refused in headless mode, so it would be missing here. */
  @ParameterizedTest
  @ValueSource(strings = {"report.xlsx", "awkward.xlsx"})
  void everySheetChartAndNumberComesBackAndNoCellIsAnError(String name) throws IOException {
    XSSFWorkbook ours = open(name);
    XSSFWorkbook theirs = open("saved/" + name);
    assertThat(theirs.getNumberOfSheets()).isEqualTo(ours.getNumberOfSheets());
    assertThat(Workbooks.visible(theirs))
        .hasSizeLessThanOrEqualTo(10)
        .isEqualTo(Workbooks.visible(ours));
    assertThat(charts(theirs.getSheet("Charts 图表")))
        .isPositive()
        .isEqualTo(charts(ours.getSheet("Charts 图表")));
    int formulas = 0;
    for (Sheet sheet : ours) {
      Sheet saved = theirs.getSheet(sheet.getSheetName());
      for (Row row : sheet) {
        for (Cell cell : row) {
          if (cell.getCellType() != CellType.BLANK) {
            compare(cell, saved.getRow(row.getRowNum()).getCell(cell.getColumnIndex()));
          }
          formulas += cell.getCellType() == CellType.FORMULA ? 1 : 0;
        }
      }
    }
    assertThat(formulas).isPositive();
  }

  private static void compare(Cell ours, Cell theirs) {
    String place = ours.getSheet().getSheetName() + "!" + ours.getAddress();
    assertThat(Workbooks.result(theirs)).as(place).isEqualTo(Workbooks.result(ours));
    if (Workbooks.value(ours) instanceof Double value) {
      assertThat(theirs.getNumericCellValue())
          .as(place)
          .isCloseTo(value, within(1e-9 * Math.max(1, Math.abs(value))));
    } else if (ours.getCellType() == CellType.FORMULA) {
      assertThat(Workbooks.value(theirs)).as(place).isEqualTo(Workbooks.value(ours));
    }
  }

  @Test
  void anEditedRunLimitOrWeightFlowsThrough() throws IOException {
    Workbooks.assertEditsFollowed(open("saved/edited.xlsx"));
  }
}
