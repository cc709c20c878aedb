package dev.servelens.internal.read.log;

import dev.servelens.internal.record.BenchRun;
import org.junit.jupiter.params.provider.CsvSource;
import dev.servelens.internal.record.Failure;
import dev.servelens.internal.record.Figure;
import java.util.List;
import dev.servelens.internal.vocabulary.Metric;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import dev.servelens.internal.record.Samples;
import dev.servelens.internal.read.Sink;
import dev.servelens.internal.record.Start;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.provider.ValueSource;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
class PastedLogsTest {
  private static final String SERVED =
      """
      INFO 03-09 11:18:02 api_server.py:77] vLLM API server version 0.6.4
      # GPU blocks: 9120, # CPU blocks: 2048
      Maximum concurrency for 6000 tokens per request: 24.32x
      Avg prompt throughput: 812.4 tokens/s, Avg generation throughput: 355.1 tokens/s, Running: 9 reqs, Pending: 2 reqs, GPU KV cache usage: 12.3%,
      Engine background task failed
      IndexError: block 12 is unknown
      """;

  private static List<Object> facts(String log) {
    Start start = Logs.only(log);
    Optional<Failure> failure = Optional.ofNullable(start.failure());
    return List.of(
        start.outcome(),
        start.settings().values(),
        start.figures(),
        start.requests(),
        Logs.column(start, Samples.Field.OUTPUT_TPS),
        failure.map(Failure::kind),
        failure.map(Failure::evidence));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "> ",
        ">",
        "> > ",
        "\t",
        "            ",
        "engine-1  | ",
        "2026-03-09T11:18:02.123456789Z ",
        "2026-03-09T11:18:02.123+08:00 stderr F ",
        "[pod/engine-0/main] ",
        "Mar 09 11:18:02 box engine[41]: ",
        "> engine-1  | 2026-03-09T11:18:02.123456789Z "
      })
  void aLogReadsTheSameBehindAnyPrefix(String prefix) {
    for (String log : List.of(SERVED, TgiTest.START + TgiTest.REQUEST, timings("."))) {
      assertThat(facts(log.replaceAll("(?m)^", prefix))).isEqualTo(facts(log));
    }
    assertThat(Rules.ALL)
        .allSatisfy(rule -> assertThat(rule.read(prefix + rule.sampleLine())).isNotNull());
  }

  @Test
  void aSingleLineIsToldFromProse() {
    assertThat(Rules.ALL)
        .filteredOn(rule -> rule.engine() != null)
        .allMatch(rule -> LogReaders.isEngineLine("> " + rule.sampleLine()));
    assertThat(LogReaders.isLogLine("KeyError: 'rope'")).isTrue();
    assertThat(LogReaders.isEngineLine("KeyError: 'rope'")).isFalse();
    assertThat(LogReaders.isLogLine("It said `GPU KV cache size: 900 tokens` at first.")).isFalse();
    assertThat(LogReaders.isLogLine(">  version 0.4 was slower")).isFalse();
  }

  private static String timings(String point) {
    return """
        load_tensors:      Vulkan0 model buffer size =  3072#50 MiB
        llama_perf_context_print: prompt eval time =     812#50 ms /   130 tokens (    6#25 ms per token,   160#00 tokens per second)
        llama_perf_context_print:        eval time =    3200#00 ms /   100 runs   (   32#00 ms per token,    31#25 tokens per second)
        """
        .replace("#", point);
  }

  @Test
  void decimalCommasAreDecimals() {
    assertThat(facts(timings(","))).isEqualTo(facts(timings(".")));
    Sink sink = Logs.read(timings(",").replaceAll("(?m)^", "box-1  | "));
    assertThat(sink.facts(BenchRun.class))
        .singleElement()
        .satisfies(
            run ->
                assertThat(run.figure(Metric.USER_OUTPUT_TPS).map(Figure::value)).contains(31.25));
  }

  @ParameterizedTest
  @CsvSource({"50.00, 20.00, 50", "52.63, 19.00, 52.63"})
  void theTimePerTokenCountsTheFirstTokenOnlyWhereTheBuildDid(String ms, String rate, double tpot) {
    String line = "eval time = 1000.00 ms / 20 tokens ( %s ms per token, %s tokens per second)\n";
    assertThat(Logs.only(" " + line.formatted(ms, rate)).requests().get(0).tpotMs())
        .isCloseTo(tpot, within(0.01));
  }
}
