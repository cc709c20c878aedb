package dev.servelens.internal.read.bench;

import static dev.servelens.internal.read.bench.Read.check;
import static dev.servelens.internal.read.bench.Read.rule;
import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Request;
import dev.servelens.internal.source.Source;
import dev.servelens.internal.vocabulary.Metric;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import org.apache.poi.xssf.usermodel.XSSFRow;
import org.apache.poi.xssf.usermodel.XSSFSheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StoresTest {
  private static final String TABLE =
      "CREATE TABLE benchmarks (id INTEGER PRIMARY KEY, timestamp DATETIME, model_name TEXT, reasoning_tokens INTEGER, content_tokens INTEGER, finish_reason TEXT, tps REAL, status TEXT, raw_response_json TEXT)";
  private static final String ROWS =
      "INSERT INTO benchmarks VALUES (1, '2026-03-01 10:00:00', 'otter', 900, 300, 'stop', 120.5, 'pass', '\"private words\"'), (2, '2026-03-01 10:05:00', 'otter', 1100, 0, 'length', 0, 'truncated', '\"\"')";

  @Test
  void aLockedDatabaseIsReadWithItsLogAndLeftAsItIs(@TempDir Path folder)
      throws SQLException, IOException {
    Path file = folder.resolve("lab.db");
    try (Connection writer = DriverManager.getConnection("jdbc:sqlite:" + file);
        Statement sql = writer.createStatement()) {
      for (String step :
          List.of(
              "PRAGMA locking_mode=EXCLUSIVE",
              "PRAGMA journal_mode=WAL",
              TABLE,
              ROWS,
              "BEGIN EXCLUSIVE",
              "DELETE FROM benchmarks")) {
        sql.execute(step);
      }
      byte[] before = Files.readAllBytes(folder.resolve("lab.db-wal"));
      Read read = Read.of(file);
      check(
          read.only(),
          "model=otter completed_requests=2 output_tokens=- user_output_tps=- x.content_length=150");
      assertThat(read.only().requests())
          .extracting(Request::finishReason)
          .containsExactly("stop", "length");
      assertThat(read.all(Doubt.class))
          .extracting(Doubt::code)
          .containsExactly("characters_as_tokens");
      assertThat(read.facts().toString()).doesNotContain("private");
      assertThat(folder.resolve("lab.db-wal")).hasBinaryContent(before);
      assertThat(folder.toFile().list()).containsExactlyInAnyOrder("lab.db", "lab.db-wal");
    }
  }

  @Test
  void statedUnitsEndTheFindingAndACutOffFileIsNamed(@TempDir Path folder)
      throws SQLException, IOException {
    Path file = folder.resolve("lab.db");
    try (Connection writer = DriverManager.getConnection("jdbc:sqlite:" + file);
        Statement sql = writer.createStatement()) {
      sql.execute(TABLE);
      sql.execute(ROWS);
    }
    byte[] bytes = Files.readAllBytes(file);
    Read tokens =
        Read.of(
            Source.of("lab.db", bytes),
            rule("reasoning_tokens", null, "tokens"),
            rule("content_tokens", null, "tokens"),
            rule("tps", null, "chars/s"));
    check(tokens.only(), "output_tokens=2300 x.reasoning_tokens=1000 x.request_chars_per_s=60.25");
    assertThat(tokens.all(Doubt.class)).isEmpty();
    assertThat(Read.of(Source.of("lab.db", Arrays.copyOf(bytes, 600))).problem())
        .contains("damaged or cut off");
  }

  @Test
  void aDatabaseThatLostBytesIsDamagedAndGivesOnlyTheRowsOfItsWholePages(@TempDir Path folder)
      throws SQLException, IOException {
    Path file = folder.resolve("lab.db");
    try (Connection writer = DriverManager.getConnection("jdbc:sqlite:" + file);
        Statement sql = writer.createStatement()) {
      sql.execute("PRAGMA page_size=512");
      sql.execute("CREATE TABLE sweep (concurrency INTEGER, output_tps REAL)");
      for (int load = 1; load <= 60; load++) {
        sql.execute("INSERT INTO sweep VALUES (" + load + ", " + (load * 41.3) + ")");
      }
    }
    byte[] bytes = Files.readAllBytes(file);
    for (int lost : new int[] {1, 7, 300, 511, 512, 513, bytes.length - 40}) {
      Read read = Read.of(Source.of("lab.db", Arrays.copyOf(bytes, bytes.length - lost)));
      assertThat(read.problem()).as("less %d", lost).contains("damaged or cut off");
      assertThat(read.all(BenchRun.class))
          .as("less %d", lost)
          .hasSizeBetween(lost <= 512 ? 1 : 0, 59)
          .allSatisfy(
              run ->
                  assertThat(run.value(Metric.OUTPUT_TPS).orElseThrow())
                      .isEqualTo(41.3 * run.settings().number("concurrency").orElseThrow()));
    }
    Read padded = Read.of(Source.of("lab.db", Arrays.copyOf(bytes, bytes.length + 3)));
    assertThat(padded.all(BenchRun.class)).hasSize(60);
  }

  @Test
  void sheetsWithTitlesFormulasAndPercentages() throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (XSSFWorkbook book = new XSSFWorkbook()) {
      for (String name : List.of("eager", "graphs")) {
        XSSFSheet sheet = book.createSheet(name);
        sheet.createRow(0).createCell(1).setCellValue("Tuesday");
        XSSFRow header = sheet.createRow(2);
        XSSFRow row = sheet.createRow(3);
        List<String> names = List.of("Concurrency", "Output tok/s", "GPU util");
        for (int i = 0; i < names.size(); i++) {
          header.createCell(i + 1).setCellValue(names.get(i));
        }
        row.createCell(1).setCellValue(4);
        row.createCell(2).setCellFormula("B4*77.125");
        row.createCell(3).setCellValue(0.005);
        row.getCell(3).setCellStyle(book.createCellStyle());
        row.getCell(3).getCellStyle().setDataFormat(book.createDataFormat().getFormat("0.0%"));
      }
      book.getCreationHelper().createFormulaEvaluator().evaluateAll();
      book.write(bytes);
    }
    BenchRun run = Read.of(Source.of("book.xlsx", bytes.toByteArray())).runs().get(1);
    check(run, "concurrency=4 output_tps=308.5 gpu_util=0.005 arg.variant=graphs");
    assertThat(run.origin().line()).isEqualTo(4);
    assertThat(Read.of(Source.of("book.xlsx", Arrays.copyOf(bytes.toByteArray(), 900))).problem())
        .contains("damaged or cut off");
  }
}
