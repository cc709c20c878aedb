package dev.servelens.internal.study.gpu;

import static dev.servelens.internal.testing.Fixtures.column;
import static dev.servelens.internal.testing.Fixtures.write;
import static dev.servelens.internal.testing.PowerFiles.result;
import static dev.servelens.internal.testing.PromQueries.answer;
import static dev.servelens.internal.testing.PromQueries.series;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.servelens.internal.kv.Demand;
import dev.servelens.internal.kv.Pool;
import dev.servelens.internal.kv.Pools;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.GpuReading;
import dev.servelens.internal.record.InputFile;
import dev.servelens.internal.record.Samples;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.render.Words;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.tables.ServerTables;
import dev.servelens.internal.testing.Fixtures;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class MonitorsTest {
  private static final String RUNNING = "vllm:num_requests_running";
  private static final String KV = "vllm:kv_cache_usage_perc";

  @TempDir Path folder;

  private static List<Double> peaks(Dataset data) {
    return Pools.of(data).stream()
        .map(pool -> Demand.on(pool, data.runs()).peakUse().orElseThrow().value())
        .toList();
  }

  private static List<String> advice(Dataset data, String code) {
    return data.facts(Doubt.class).stream()
        .filter(doubt -> doubt.code().equals(code))
        .map(doubt -> Words.ENGLISH.text(doubt.advice()))
        .toList();
  }

  @Test
  void panelsMakeOneSeriesThatIsCutWhereTheConfigurationChanges() {
    write(folder, "max_num_seqs-8/r.json", result(5, 20));
    write(folder, "max_num_seqs-16/r.json", result(45, 21));
    write(
        folder,
        "prom/a.json",
        answer(series(RUNNING, "instance=owl:8000", 0, 0, 4, 4, 0, 0, 3, 4, 0)));
    write(folder, "prom/b.json", answer(series(KV, "", 1, 0, 0.2, 0.3, 0, 0, 0.9, 0.8, 0)));
    write(
        folder,
        "prom/c.json",
        answer(series("vllm:num_preemptions_total", "", 0, 2, 2, 2, 2, 2, 5, 9, 9)));
    Dataset data = Fixtures.load(folder);
    assertThat(data.runs())
        .extracting(BenchRun::id, run -> run.value(Start.PREEMPTIONS).orElseThrow())
        .containsExactly(
            tuple("max_num_seqs-16/r.json#1", 7.0), tuple("max_num_seqs-8/r.json#1", 0.0));
    assertThat(column(ServerTables.samples(data), "running"))
        .containsExactly(0.0, 4.0, 4.0, 0.0, 0.0, 3.0, 4.0, 0.0);
    assertThat(data.runs()).allMatch(run -> run.link().by() == BenchRun.LinkedBy.TIME);
    assertThat(data.configurations()).hasSize(2);
    assertThat(peaks(data)).containsExactly(0.3, 0.9);
  }

  @Test
  void workOutsideTheRunsIsNotTheirs() {
    write(folder, "r.json", result(5, 20));
    write(folder, "early.json", answer(series(KV, "", 0, 0, 0.2, 0.3)));
    write(folder, "late.json", answer(series(KV, "", 900, 1, 1)));
    Dataset data = Fixtures.load(folder);
    assertThat(peaks(data)).containsExactly(0.3);
    assertThat(data.facts(InputFile.class).get(0).notes())
        .map(Words.ENGLISH::text)
        .anyMatch(note -> note.startsWith("2 samples show work"));
  }

  @Test
  void aServerLogKeepsItsRunsAndGainsThePeak() {
    write(folder, "r.json", result(5, 20));
    write(
        folder,
        "server.log",
        """
        INFO 03-03 08:58:00 [api_server.py:10] vLLM API server version 0.11.0
        INFO 03-03 08:58:30 [kv_cache_utils.py:20] GPU KV cache size: 64,000 tokens
        """);
    write(folder, "kv.json", answer(series(KV, "", 0, 0, 0.2, 0.6)));
    Dataset data = Fixtures.load(folder);
    assertThat(data.runs().get(0).link().file()).endsWith("server.log");
    assertThat(Pools.of(data)).extracting(Pool::tokens).containsExactly(64_000.0);
    assertThat(peaks(data)).containsExactly(0.6);
  }

  @Test
  void anIdleServerIsPassedOverAndTwoBusyOnesAreNotChosenBetween() {
    write(folder, "r.json", result(5, 20));
    write(
        folder,
        "q.json",
        answer(series(RUNNING, "pod=a", 0, 0, 0, 0), series(RUNNING, "pod=b", 0, 0, 4, 4)));
    Dataset data = Fixtures.load(folder);
    assertThat(data.startOf(data.runs().get(0)).orElseThrow().samples().max(Samples.Field.RUNNING))
        .hasValue(4);
    write(
        folder,
        "q.json",
        answer(series(RUNNING, "pod=a", 0, 0, 2, 1), series(RUNNING, "pod=b", 0, 0, 2, 3)));
    data = Fixtures.load(folder);
    assertThat(data.runs().get(0).link()).isNull();
    assertThat(advice(data, "samples_ambiguous")).hasSize(1);
  }

  @Test
  void localTimeIsNoticedAndTheZoneJoinsIt() {
    write(folder, "r.json", result(5, 20));
    write(folder, "panel.csv", "Time,Num Running\n2026-03-03 09:00:10,0\n2026-03-03 17:00:10,4\n");
    assertThat(advice(Fixtures.load(folder), "clock_offset"))
        .singleElement()
        .asString()
        .contains("pass --tz=+08:00;");
    assertThat(Fixtures.cli("table", "runs", folder, "--tz=+08:00", "--format", "json").out())
        .containsPattern("\"linked_by\": ?\"time\"");
  }

  @Test
  void theGpuDashboardsPanelsMakeOneReading() {
    String stamp = "-data-2026-03-03 10_15_00.csv";
    write(
        folder, "GPU Power Usage" + stamp, "Time,GPU 0,GPU 1\n2026-03-03 09:00:00,1.05 kW,80 W\n");
    write(folder, "GPU Utilization" + stamp, "Time,GPU 0,GPU 1\n2026-03-03 09:00:00,97%,1%\n");
    write(
        folder,
        "GPU Framebuffer Mem Used" + stamp,
        "Time,GPU 0,GPU 1\n2026-03-03 09:00:00,51.2 GB,512 MB\n");
    write(folder, "GPU Power Total" + stamp, "Time,Value\n2026-03-03 09:00:00,1.13 kW\n");
    assertThat(Fixtures.load(folder).facts(GpuReading.class))
        .extracting(GpuReading::device, GpuReading::powerW, GpuReading::util, GpuReading::vramGib)
        .containsExactly(tuple("0", 1050.0, 0.97, 50.0), tuple("1", 80.0, 0.01, 0.5));
  }
}
