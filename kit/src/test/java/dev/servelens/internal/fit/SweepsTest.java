package dev.servelens.internal.fit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.servelens.internal.evidence.Performance;
import dev.servelens.internal.evidence.SetAside;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Fact;
import dev.servelens.internal.record.Failure;
import dev.servelens.internal.record.Moment;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Samples;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SweepsTest {
  private static Sweep sweep(String... rows) {
    return Simulation.throughput(Simulation.runs(rows)).sweep();
  }

  @Test
  void eachModelHardwareEngineAndWorkloadIsFittedApart() {
    List<BenchRun> runs =
        Simulation.runs(
            "model=a hardware=x engine=vllm workload=chat concurrency=1 output_tps=10",
            "model=a hardware=x engine=vllm workload=chat concurrency=2 output_tps=19",
            "model=b hardware=x engine=vllm workload=chat concurrency=1 output_tps=11",
            "model=a hardware=y engine=vllm workload=chat concurrency=1 output_tps=12",
            "model=a hardware=x engine=sglang workload=chat concurrency=1 output_tps=13",
            "model=a hardware=x engine=vllm workload=rag concurrency=1 output_tps=14");

    assertThat(Simulation.models(runs).fits(Performance.OUTPUT))
        .extracting(each -> each.sweep().runs())
        .containsExactly(2, 1, 1, 1, 1);
  }

  @Test
  void aFindingKeepsOutOnlyTheMetricThatItSpoils() {
    List<BenchRun> runs =
        Simulation.runs(
            "concurrency=1 output_tps=10 ttft_ms=50", "concurrency=2 output_tps=19 ttft_ms=1");
    Doubt doubt =
        Doubt.of("cached", Doubt.Severity.WARNING, Message.verbatim(""))
            .about(runs.subList(1, 2))
            .spoiling(Set.of(Metric.TTFT_MS));
    Models models = Simulation.models(List.of(runs.get(0), runs.get(1), doubt));
    Fitted latency = models.required(Measure.of(Metric.TTFT_MS)).get(0);

    assertThat(models.required(Performance.OUTPUT).get(0).sweep().runs()).isEqualTo(2);
    assertThat(latency.sweep().observations()).extracting(Observation::value).containsExactly(50.0);
    assertThat(latency.leftOut()).containsExactly(new SetAside(runs.get(1), "cached"));
  }

  @Test
  void aFlagThatFollowsASettingIsItsCompanion() {
    Sweep sweep =
        sweep(
            "concurrency=1 num_prompts=4 max_num_batched_tokens=64 arg.n_ubatch=64 output_tps=10",
            "concurrency=8 num_prompts=16 max_num_batched_tokens=64 arg.n_ubatch=64 output_tps=50",
            "concurrency=1 num_prompts=4 max_num_batched_tokens=512 arg.n_ubatch=512 output_tps=12");

    assertThat(sweep.factors())
        .extracting(Axis::name, Axis::companions)
        .containsExactly(
            tuple("concurrency", List.of("num_prompts")),
            tuple("max_num_batched_tokens", List.of("arg.n_ubatch")));
    assertThat(
            sweep
                .complete(sweep.best().inputs(), Map.of("max_num_batched_tokens", 1024L))
                .get("arg.n_ubatch"))
        .isEqualTo(1024L);
  }

  @Test
  void realSettingsThatAlwaysChangedTogetherAreTwins() {
    Sweep sweep =
        sweep(
            "concurrency=1 max_num_seqs=8 kv_cache_dtype=auto output_tps=10",
            "concurrency=8 max_num_seqs=8 kv_cache_dtype=auto output_tps=50",
            "concurrency=8 max_num_seqs=64 kv_cache_dtype=fp8 output_tps=60");

    assertThat(sweep.factor("max_num_seqs").orElseThrow().twins())
        .containsExactly("kv_cache_dtype");
  }

  @Test
  void theSettingsOfARandomSearchAreNotTwins() {
    Random random = new Random(1);
    Sweep sweep =
        Simulation.throughput(
                IntStream.range(0, 12)
                    .mapToObj(
                        i -> Simulation.run(1 + 5 * i, 128 + random.nextInt(4000), 0, random, ""))
                    .toList())
            .sweep();

    assertThat(sweep.factors())
        .extracting(Axis::name)
        .containsExactly("concurrency", "max_num_batched_tokens");
  }

  @ParameterizedTest
  @CsvSource({"OOM,true", "KV_TOO_SMALL,true", "BAD_ARGUMENT,false", "PORT_IN_USE,false"})
  void onlyAFailureThatTheSettingsCausedBoundsTheRegion(Failure.Kind kind, boolean bounds) {
    List<Fact> facts = new ArrayList<>(Simulation.grid(0, new Random(1), ""));
    facts.add(
        Simulation.failedStart(kind, "engine=vllm model=acme/small max_num_batched_tokens=4096"));
    Fitted fitted = Simulation.throughput(facts);

    assertThat(fitted.feasible().excludes(Simulation.point(fitted, "max_num_batched_tokens=8192")))
        .isEqualTo(bounds);
    assertThat(fitted.feasible().excludes(Simulation.point(fitted, "max_num_batched_tokens=3072")))
        .isFalse();
  }

  @Test
  void anotherModelsFailureBoundsNothing() {
    List<Fact> facts = new ArrayList<>(Simulation.grid(0, new Random(1), ""));
    facts.add(
        Simulation.failedStart(
            Failure.Kind.OOM, "engine=vllm model=acme/huge max_num_batched_tokens=4096"));

    assertThat(Simulation.throughput(facts).feasible().bounds()).isEmpty();
  }

  @Test
  void failedRequestsBoundTheLoadUnlessAHarderRunSucceeded() {
    Fitted fitted =
        Simulation.throughput(
            Simulation.runs(
                "concurrency=1 output_tps=10",
                "concurrency=2 completed_requests=0",
                "concurrency=8 output_tps=60",
                "concurrency=64 completed_requests=0",
                "concurrency=32 output_tps=90 failed_requests=9 completed_requests=20"));

    assertThat(fitted.feasible().bounds())
        .extracting(bound -> bound.failed().get("concurrency"))
        .containsExactly(32L);
    assertThat(Gaps.toAdd(fitted.sweep(), fitted.sweep().best().inputs(), fitted.feasible(), 3))
        .extracting(point -> point.get("concurrency"))
        .containsExactly(16L, 4L, 2L);
  }

  @Test
  void aLogAloneIsFittedOnItsSteadyIntervals() {
    Samples.Builder lines = new Samples.Builder();
    for (int running : new int[] {1, 4, 16, 64, 8}) {
      for (int interval = 0; interval < 4; interval++) {
        // The first interval at each level is a mean over the change, and must not count.
        double speed = interval == 0 ? 5 : running / (0.01 + 2e-4 * running);
        lines
            .add(lines.size() + 1, 10_000L * lines.size())
            .set(Samples.Field.RUNNING, running)
            .set(Samples.Field.OUTPUT_TPS, speed);
      }
    }
    Start start =
        new Start(
            Origin.of("server.log", 1),
            1,
            Start.Outcome.READY,
            null,
            null,
            Settings.EMPTY,
            List.of(),
            lines.build(Moment.Clock.ELAPSED),
            List.of(),
            null,
            false);
    Fitted fitted = Simulation.throughput(List.of(start));

    assertThat(fitted.sweep().runs()).isEqualTo(15);
    assertThat(fitted.model().predict(Simulation.point(fitted, "concurrency=32")).value())
        .isCloseTo(32 / (0.01 + 2e-4 * 32), withinPercentage(3));
    assertThat(new FitReport(List.of(fitted)).document().title().arguments())
        .containsValue(Message.of("model.log.speed"));
  }
}
