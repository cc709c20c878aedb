package dev.servelens.internal.read.log;

import static org.assertj.core.api.Assertions.assertThat;

import dev.servelens.internal.read.ReadOptions;
import dev.servelens.internal.read.Sink;
import dev.servelens.internal.read.log.scan.Scan;
import dev.servelens.internal.record.Samples;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.source.Source;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Reads a log given as text, and writes the lines that many tests need. */
final class Logs {
  static final String BANNER =
      "INFO 03-09 11:18:02 [api_server.py:77] vLLM API server version 0.10.1\n";
  static final String READY = "INFO:     Application startup complete.\n";
  static final String SERVING =
      BANNER
          + "INFO 03-09 11:18:41 [kv_cache_utils.py:86] GPU KV cache size: 544,768 tokens\n"
          + READY;

  private Logs() {}

  static String statistics(String time, double outputTps) {
    return "INFO "
        + time
        + " [loggers.py:12] Engine 000: Avg prompt throughput: 812.4 tokens/s,"
        + " Avg generation throughput: "
        + outputTps
        + " tokens/s, Running: 9 reqs, Waiting: 2 reqs,"
        + " GPU KV cache usage: 12.3%, Prefix cache hit rate: 40.7%\n";
  }

  static Sink read(Source source, ReadOptions options, Scan.Plan plan) {
    Sink sink = new Sink();
    try {
      new ServerLogReader(plan, false).read(source, options, sink);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
    return sink;
  }

  static Sink read(String log) {
    return read(Source.of("server.log", log), ReadOptions.DEFAULTS, Scan.Plan.STANDARD);
  }

  static List<Start> starts(String log) {
    return read(log).facts(Start.class);
  }

  static Start only(String log) {
    List<Start> starts = starts(log);
    assertThat(starts).hasSize(1);
    return starts.get(0);
  }

  static List<Double> column(Start start, Samples.Field field) {
    return IntStream.range(0, start.samples().size())
        .mapToObj(row -> start.samples().value(field, row))
        .toList();
  }

  /** Everything that a start holds, for comparing two readings of one log. */
  static String describe(Start start) {
    Samples samples = start.samples();
    return Arrays.asList(
            start.origin(),
            start.number(),
            start.outcome(),
            start.first(),
            start.last(),
            start.settings().entries(),
            start.figures(),
            start.requests(),
            start.failure(),
            IntStream.range(0, samples.size())
                .mapToObj(row -> samples.line(row) + "@" + samples.time(row))
                .toList(),
            Arrays.stream(Samples.Field.values()).map(field -> column(start, field)).toList())
        .toString();
  }
}
