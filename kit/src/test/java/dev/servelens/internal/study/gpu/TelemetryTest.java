package dev.servelens.internal.study.gpu;

import static dev.servelens.internal.testing.Fixtures.write;
import static dev.servelens.internal.testing.PowerFiles.result;
import static dev.servelens.internal.testing.PowerFiles.samples;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import dev.servelens.internal.energy.Energies;
import dev.servelens.internal.energy.EnergyFindings;
import dev.servelens.internal.energy.RunEnergy;
import dev.servelens.internal.read.telemetry.PowerFault;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Measurement;
import dev.servelens.internal.render.Words;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.testing.Fixtures;
import dev.servelens.internal.vocabulary.Metric;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class TelemetryTest {
  @TempDir Path folder;

  private List<RunEnergy> energies() {
    return Energies.of(Fixtures.load(folder)).all();
  }

  private List<String> findings(String code) {
    Dataset data = Fixtures.load(folder);
    return Stream.concat(data.facts(Doubt.class).stream(), EnergyFindings.of(data).stream())
        .filter(finding -> finding.code().equals(code))
        .map(
            finding ->
                Words.ENGLISH.text(finding.message()) + " " + Words.ENGLISH.text(finding.advice()))
        .toList();
  }

  @Test
  void aJobsSamplesNeverServeAnotherJob() {
    write(folder, "a/result.json", result(10.5, 20));
    write(folder, "a/monitor/gpu.csv", samples(0, 60, 300));
    write(folder, "b/result.json", result(11.5, 21));
    assertThat(energies()).extracting(RunEnergy::joules).containsExactly(6000.0, Double.NaN);
  }

  @Test
  void theRunsOwnReadingsAreSummarised() {
    write(folder, "result.json", result(10.5, 20));
    write(folder, "gpu.csv", samples(0, 60, 300));
    GpuUse use = GpuUse.byRun(Fixtures.load(folder)).get("result.json#1");
    assertThat(use.readings()).isEqualTo(20);
    assertThat(use.peakTempC().orElseThrow().value()).isEqualTo(70);
    assertThat(use.peakTempC().orElseThrow().origins().get(0).line()).isEqualTo(32);
    assertThat(use.peakVramShare().orElseThrow().value()).isEqualTo(0.75);
    assertThat(use.meanUtil().orElseThrow().value()).isCloseTo(0.8, within(1e-9));
  }

  @Test
  void samplesWithoutDatesServeTheRunNamedLikeThemButGiveNoEnergy() {
    write(folder, "bench_small.json", result(10.5, 20));
    write(folder, "bench_large.json", result(40.5, 21));
    write(folder, "dmon_small.txt", "# gpu pwr temp\n0 200 60\n0 210 88\n");
    assertThat(GpuUse.byRun(Fixtures.load(folder))).containsOnlyKeys("bench_small.json#1");
    assertThat(energies())
        .allMatch(each -> each.faults().equals(List.of(PowerFault.SAMPLES_WITHOUT_TIME)));
  }

  @Test
  void copiesSecondToolsAndRotatedFilesCountOnce() {
    write(folder, "result.json", result(10.5, 20));
    write(folder, "gpu-1.csv", samples(0, 19, 300));
    write(folder, "gpu-2.csv", samples(20, 60, 300));
    write(folder, "gpu-copy.csv", samples(0, 19, 300));
    write(
        folder,
        "dmon.txt",
        "#Date Time gpu pwr\n20260303 09:00:12 0 300\n20260303 09:00:13 0 300\n");
    assertThat(energies()).extracting(RunEnergy::joules).containsExactly(6000.0);
  }

  @Test
  void twoNodesAreAddedOnlyWhenTheGpuCountSaysSo() {
    write(folder, "result.json", result(10.5, 20));
    write(folder, "node1.csv", samples(0, 60, 300));
    write(folder, "node2.csv", samples(0, 60, 200));
    assertThat(energies().get(0).faults()).containsExactly(PowerFault.TELEMETRY_AMBIGUOUS);
    write(folder, "serve.sh", "vllm serve acme/owl-9b -tp 2\n");
    assertThat(energies().get(0).joules()).isEqualTo(10_000);
  }

  @ParameterizedTest
  @CsvSource({"1, NaN", "2, 10000", "3, 11000", "4, NaN"})
  void idleGpusAreLeftOutWhenTheSettingsSayHowManyServed(int tp, double joules) {
    write(folder, "result.json", result(10.5, 20));
    write(folder, "gpu.csv", samples(0, 60, 300, 50, 200));
    assertThat(findings("idle_gpus_counted")).singleElement().asString().contains("1 of 3");
    write(folder, "serve.sh", "vllm serve acme/owl-9b -tp " + tp + "\n");
    assertThat(energies()).extracting(RunEnergy::joules).containsExactly(joules);
  }

  @Test
  void severalGpusWithoutAnIndexGiveNoEnergy() {
    write(folder, "result.json", result(10.5, 20));
    write(folder, "gpu.csv", samples(0, 60, 300, 200).replace("index", "fan"));
    assertThat(energies().get(0).faults()).containsExactly(PowerFault.DEVICES_NOT_IDENTIFIED);
  }

  @Test
  void anOffsetOfZonesIsNamedAndTzCuresIt() {
    write(folder, "result.json", result(10.5, 20));
    write(folder, "gpu.csv", samples(19_800, 19_860, 300));
    assertThat(findings("clock_offset"))
        .singleElement()
        .asString()
        .contains("5.5 hours ahead", "--tz=+05:30");
    assertThat(Fixtures.cli("table", "energy", folder, "--tz=+05:30", "--format", "json").out())
        .containsPattern("\"energy_j\": ?6000");
  }

  @Test
  void aLongRecordingInAnotherZoneIsNotTakenForTheRun() {
    write(folder, "result.json", result(10.5, 20));
    write(folder, "gpu.csv", samples(0, 3599, 50) + samples(3600, 3660, 300));
    assertThat(energies().get(0).faults()).containsExactly(PowerFault.GPU_IDLE);
    assertThat(findings("clock_offset")).singleElement().asString().contains("1 hour ahead");
  }

  @Test
  void anyOtherOffsetIsNamedInSeconds() {
    write(folder, "result.json", result(10.5, 20));
    write(folder, "gpu.csv", samples(-400, -360, 300));
    assertThat(findings("clock_offset")).singleElement().asString().contains("about 400 s behind");
  }

  private static String dump(int prompt, int hits, double ttftSum, int count) {
    return "vllm:prompt_tokens_total "
        + prompt
        + "\nvllm:prefix_cache_queries_total "
        + prompt
        + "\nvllm:prefix_cache_hits_total "
        + hits
        + "\nvllm:time_to_first_token_seconds_sum "
        + ttftSum
        + "\nvllm:time_to_first_token_seconds_count "
        + count
        + "\n";
  }

  @Test
  void dumpsBeforeAndAfterAreSubtractedButNotUnderRaw() {
    write(folder, "c4.json", result(10.5, 20));
    write(folder, "c4.before.prom", dump(1000, 0, 9, 10));
    write(folder, "c4.after.prom", dump(5000, 3000, 10, 20));
    Dataset data = Fixtures.load(folder);
    assertThat(data.facts(Measurement.class))
        .extracting(
            each -> each.figure().metric().name(), each -> each.figure().value(), Measurement::run)
        .containsExactly(
            tuple("input_tokens", 4000.0, "c4.json#1"),
            tuple("ttft_ms", 100.0, "c4.json#1"),
            tuple("cache_hit_rate", 0.75, "c4.json#1"));
    assertThat(data.runs().get(0).value(Metric.CACHE_HIT_RATE)).hasValue(0.75);
    assertThat(
            Fixtures.cli(
                    "table",
                    "measurements",
                    folder.resolve("c4.before.prom"),
                    folder.resolve("c4.after.prom"),
                    "--raw",
                    "--format",
                    "csv")
                .out())
        .contains(",1000,", ",5000,")
        .doesNotContain(",4000,");
  }

  @Test
  void aFallIsARestart() {
    write(folder, "pre/metrics.txt", dump(5000, 0, 9, 10));
    write(folder, "post/metrics.txt", dump(1000, 0, 10, 20));
    assertThat(findings("counter_reset")).hasSize(1);
    assertThat(Fixtures.load(folder).facts(Measurement.class))
        .isNotEmpty()
        .allMatch(each -> each.figure().value() >= 0);
  }

  @ParameterizedTest
  @CsvSource({
    "19100, , 18100",
    "25000, energy_counter_mismatch, 24000",
    "900, energy_counter_unusable, "
  })
  void energySnapshotsAreComparedWithTheSamples(int end, String code, Double joules) {
    write(folder, "gpu.csv", samples(0, 60, 300));
    write(folder, "energy_start.csv", "gpu,total_energy_consumption\n0,1000\n");
    write(folder, "energy_end.csv", "gpu,total_energy_consumption\n0," + end + "\n");
    assertThat(
            Stream.of("energy_counter_mismatch", "energy_counter_unusable")
                .filter(each -> !findings(each).isEmpty()))
        .isEqualTo(Stream.ofNullable(code).toList());
    assertThat(
            Fixtures.load(folder).facts(Measurement.class).stream()
                .map(each -> each.figure().value()))
        .isEqualTo(Stream.ofNullable(joules).toList());
  }
}
