package dev.servelens.internal.render;

import static dev.servelens.internal.testing.Fixtures.cli;
import static dev.servelens.internal.testing.Fixtures.write;
import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.InputFile;
import dev.servelens.internal.tables.RunTables;
import dev.servelens.internal.testing.Fixtures;
import dev.servelens.internal.testing.Reads;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class ParquetTest {
  /** The table of the fixtures, which also have a column of prompts. */
  private static final String TABLE =
      """
      timestamp,model,concurrency,output_tps,ttft_ms,prefix_caching
      2026-03-03T09:00:00,"owl, 9b",1,51.234,40.5,true
      2026-03-03T09:07:00,"owl, 9b",2,,41.25,false
      2026-03-03T09:14:00,"owl, 9b",4,190.5,1200.75,true
      """;

  @TempDir Path folder;
  private Path csv;

  @BeforeEach
  void writeTable() {
    csv = write(folder, "in/t.csv", TABLE);
  }

  private static byte[] fixture(String name) throws IOException {
    try (InputStream in = ParquetTest.class.getResourceAsStream(name + ".parquet")) {
      return in.readAllBytes();
    }
  }

  private static List<List<Object>> runs(Reads read) {
    return read.all(BenchRun.class).stream()
        .map(
            run ->
                List.<Object>of(
                    run.origin().line(),
                    run.time(),
                    run.settings().values(),
                    run.figures().stream()
                        .map(figure -> figure.measure().column() + "=" + figure.value())
                        .toList()))
        .toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"pandas-snappy", "pyarrow-gzip-v2", "polars-zstd", "duckdb-lz4"})
  void otherProgramsFilesGiveTheRunsOfTheSameTableAsCsv(String name) throws IOException {
    assertThat(runs(Reads.of("t.parquet", fixture(name))))
        .hasSize(3)
        .isEqualTo(runs(Reads.of("t.csv", TABLE)));
  }

  @Test
  void aCutOrDamagedFileFailsWithItsCause() throws IOException {
    byte[] whole = fixture("pyarrow-gzip-v2");
    Reads cut = Reads.of("t.parquet", Arrays.copyOf(whole, whole.length - 9));
    assertThat(cut.file().status()).isEqualTo(InputFile.Status.FAILED);
    assertThat(cut.note()).contains("is cut off");
    Arrays.fill(whole, 8, 200, (byte) 0x7f);
    assertThat(Reads.of("t.parquet", whole).note()).contains("is damaged");
  }

  @Test
  void savedRunsAreReadBackWhenNamedAndNeverBecomeTheirOwnEvidence() {
    Path saved = folder.resolve("in/runs.parquet");
    assertThat(cli("table", "runs", csv, "-o", saved).status()).isZero();
    assertThat(cli("table", "runs", csv, "-o", saved).status()).isZero();
    Rows before = RunTables.runs(Fixtures.load(csv));
    Rows after = RunTables.runs(Fixtures.load(saved));
    for (String name :
        List.of("time", "model", "concurrency", "prefix_caching", "output_tps", "ttft_ms")) {
      assertThat(Fixtures.column(after, name)).hasSize(3).isEqualTo(Fixtures.column(before, name));
    }
    assertThat(Fixtures.load(folder).facts(InputFile.class))
        .extracting(InputFile::status)
        .containsExactly(InputFile.Status.SKIPPED, InputFile.Status.READ);
    assertThat(cli("table", "runs", saved, "--limit", "document_bytes=100").err())
        .contains("document_bytes");
  }

  @Test
  void anotherProgramsFileIsNotReplaced() throws IOException {
    Path theirs = Files.write(folder.resolve("runs.parquet"), fixture("polars-zstd"));
    assertThat(cli("table", "runs", csv, "-o", theirs).status()).isEqualTo(2);
    assertThat(theirs).hasBinaryContent(fixture("polars-zstd"));
  }

  @Test
  void aReportHasAFileForEachTable() {
    assertThat(
            cli("report", csv, "--lang", "en", "--to", "parquet", "-o", folder.resolve("out"))
                .status())
        .isZero();
    assertThat(folder.resolve("out/report-tables/findings.parquet")).exists();
    assertThat(Fixtures.load(folder.resolve("out/report-tables/runs.parquet")).runs()).hasSize(3);
  }
}
