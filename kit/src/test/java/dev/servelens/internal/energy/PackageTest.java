package dev.servelens.internal.energy;

import static dev.servelens.internal.testing.Fixtures.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.servelens.internal.doc.Column;
import dev.servelens.internal.doc.Rows;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.render.Words;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.testing.Fixtures;
import dev.servelens.internal.testing.PowerFiles;
import dev.servelens.internal.vocabulary.Coded;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class PackageTest {
  private static final String MANIFEST =
      """
      {"schema_version": 1, "producer": "srt-slurm.dcgm-power", "sample_interval_seconds": 1.0, "required": false,
       "status": "complete", "publication_valid": true, "reason_codes": ["endpoint_timeout"],
       "expected_devices": [
        {"hostname": "node-a", "gpu_index": 0, "assignments": [{"worker_role": "prefill", "het_group": null}]},
        {"hostname": "node-b", "gpu_index": 0, "assignments": [{"worker_role": "decode"}]}],
       "expected_windows": [{"benchmark_type": "sa-bench", "concurrency": 4}],
       "window_validations": [{"benchmark_type": "sa-bench", "concurrency": 4, "power_coverage_valid": true,
         "reason_codes": [], "per_device_max_sample_gap_seconds": {"node-a/GPU-a": 1.0, "node-b/GPU-b": 1.0}}]}
      """;
  private static final String WINDOW =
      """
      {"schema_version": 1, "clock_source": "head_node_unix_clock", "benchmark_type": "sa-bench", "concurrency": 4,
       "status": "completed", "benchmark_start_time_unix": 1772528410.5, "benchmark_end_time_unix": 1772529410.5,
       "duration": 1000.0, "result_path": "bench/c4.json", "reason": null}
      """;

  @TempDir Path logs;

  @BeforeEach
  void writePackage() {
    write(logs, "bench/c4.json", PowerFiles.result(10.5, 1000));
    write(logs, "power/manifest.json", MANIFEST);
    write(logs, "power/windows/c4.json", WINDOW);
    write(logs, "power/samples.csv", PowerFiles.packaged(1020, second -> false));
  }

  private List<Doubt> findings() {
    return EnergyFindings.of(Fixtures.load(logs));
  }

  private List<String> faults() {
    return Energies.of(Fixtures.load(logs)).all().stream()
        .flatMap(each -> each.faults().stream())
        .map(Coded::code)
        .toList();
  }

  @Test
  void givesEveryFigureOfASoundPackage() {
    Rows rows = EnergyTables.energy(Fixtures.load(logs));
    assertThat(rows.size()).isOne();
    Map<String, Double> expected =
        Map.of(
            "energy_j",
            600_000.0,
            "avg_power_w",
            300.0,
            "p90_total_gpu_power_w",
            600.0,
            "joules_per_output_token",
            600.0,
            "joules_per_input_token",
            150.0,
            "joules_per_total_token",
            120.0,
            "joules_per_successful_query",
            60_000.0,
            "prefill_joules_per_input_token",
            100.0,
            "decode_joules_per_output_token",
            200.0,
            "decode_avg_power_w",
            200.0);
    expected.forEach(
        (column, value) -> assertThat(rows.value(0, column)).as(column).isEqualTo(value));
    assertThat(
            List.of(
                rows.value(0, "run"), rows.value(0, "approximate"), rows.value(0, "stored_valid")))
        .containsExactly("bench/c4.json#1", false, true);
    assertThat(findings()).isEmpty();
  }

  @ParameterizedTest(name = "{3}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      windows/c4.json | completed | interrupted | measurement_window_incomplete
      windows/c4.json | 1772529410.5 | null | measurement_window_malformed
      windows/c4.json | 1000.0 | 1011.0 | measurement_window_clock_mismatch
      windows/c4.json | 1000.0 | 1000.2 | measurement_window_result_mismatch
      windows/c4.json | bench/c4 | bench/c8 | measurement_window_result_missing
      windows/c4.json | sa-bench | other | measurement_window_unexpected
      manifest.json | endpoint_timeout | exporter_exited | exporter_exited
      manifest.json | "decode"} | "decode"}, {"worker_role": "agg"} | conflicting_worker_roles
      manifest.json | "node-b", | "node-c", | expected_device_missing unexpected_device
      samples.csv | ,7,node-a,0,GPU-a | ,7,node-a,0,GPU-z | gpu_uuid_changed
      samples.csv | ,7,node-a | ,6,node-a | duplicate_sample_row
      samples.csv | 1772528407.0,7,node-a | 1772528405.5,7,node-a | timestamp_non_monotonic
      samples.csv | ,7,node-a,0,GPU-a,400.0 | ,7,node-a,0,GPU-a,-4 | samples_csv_malformed
      """)
  void aFaultVoidsTheWindow(String file, String sound, String faulty, String codes)
      throws IOException {
    Path path = logs.resolve("power").resolve(file);
    Files.writeString(path, Files.readString(path).replace(sound, faulty));
    assertThat(faults()).containsExactly(codes.split(" "));
  }

  @Test
  void aStartUpFaultBlocksOnlyWhenPowerIsRequired() {
    String late = MANIFEST.replace("endpoint_timeout", "exporter_startup_timeout");
    write(logs, "power/manifest.json", late);
    assertThat(faults()).isEmpty();
    write(logs, "power/manifest.json", late.replace("\"required\": false", "\"required\": true"));
    assertThat(faults()).containsExactly("exporter_startup_timeout");
  }

  @Test
  void aStoredReportGivesTheSameEnergy(@TempDir Path out) {
    write(
        logs,
        "power/samples.csv",
        PowerFiles.packaged(1020, second -> second > 100 && second < 104));
    write(logs, "other/gpu.csv", PowerFiles.samples(0, 60, 300));
    write(
        logs,
        "other/windows.csv",
        "window,start,end,counter_energy_j\nwarm,2026-03-03 09:00:05,2026-03-03 09:00:25,9000\n");
    assertThat(Fixtures.cli("report", logs, "-o", out, "--lang", "en").status()).isZero();
    Dataset stored = Fixtures.load(out.resolve("report.json"));
    Rows again = EnergyTables.energy(stored);
    Rows first = EnergyTables.energy(Fixtures.load(logs));
    assertThat(Fixtures.column(again, "energy_j")).containsExactly(600_000.0, 6000.0);
    first.columns().stream()
        .map(Column::name)
        .filter(name -> !name.equals("file"))
        .forEach(
            name ->
                assertThat(Fixtures.column(again, name))
                    .as(name)
                    .isEqualTo(Fixtures.column(first, name)));
    assertThat(EnergyFindings.of(stored))
        .extracting(Doubt::code)
        .containsExactly("energy_counter_mismatch", "producer_verdict_mismatch");
  }

  @Test
  void missingFilesAreNamed() throws IOException {
    Files.delete(logs.resolve("power/samples.csv"));
    assertThat(faults()).contains("samples_csv_missing");
    Files.delete(logs.resolve("power/windows/c4.json"));
    assertThat(Fixtures.load(logs).facts(Doubt.class))
        .extracting(Doubt::code)
        .contains("measurement_window_missing");
  }

  @Test
  void aVerdictUnderTheStrictRuleIsExplained() {
    write(
        logs,
        "power/samples.csv",
        PowerFiles.packaged(1020, second -> second > 100 && second < 104));
    write(
        logs,
        "power/manifest.json",
        MANIFEST
            .replace("valid\": true", "valid\": false")
            .replace("GPU-b\": 1.0", "GPU-b\": 4.0"));
    assertThat(faults()).isEmpty();
    assertThat(findings())
        .singleElement()
        .satisfies(
            finding -> {
              assertThat(finding.severity()).isEqualTo(Doubt.Severity.INFO);
              assertThat(Words.ENGLISH.text(finding.advice())).contains("--energy-rule strict ");
            });
    assertThat(
            Fixtures.cli("table", "energy", logs, "--energy-rule", "strict", "--format", "csv")
                .out())
        .contains("false,strict,sample_gap_exceeded,,");
  }

  @Test
  void aValidVerdictThatNoRuleExplainsIsAWarning() {
    write(
        logs,
        "power/samples.csv",
        PowerFiles.packaged(1020, second -> second > 100 && second < 112));
    assertThat(findings())
        .extracting(Doubt::code, Doubt::severity, Doubt::runs)
        .containsExactly(
            tuple("sample_gap_exceeded", Doubt.Severity.WARNING, List.of("bench/c4.json#1")),
            tuple("producer_verdict_mismatch", Doubt.Severity.WARNING, List.of("bench/c4.json#1")));
    assertThat(Words.CHINESE.text(findings().get(0).message())).contains("12 秒");
  }
}
