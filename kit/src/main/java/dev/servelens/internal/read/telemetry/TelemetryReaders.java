package dev.servelens.internal.read.telemetry;

import dev.servelens.internal.read.FormatReader;
import dev.servelens.internal.read.ReadOptions;
import dev.servelens.internal.read.Sink;
import dev.servelens.internal.source.Source;
import java.io.IOException;
import java.util.List;
import java.util.Set;

/** The readers of GPU samples, power packages, metrics dumps and monitoring exports. */
public final class TelemetryReaders {
  /** These claim only files that hold nothing else. */
  public static final List<FormatReader> ALL =
      List.of(
          new PrometheusReader(),
          new RangeQueryReader(),
          new GrafanaReader(),
          new PackageReader(),
          new GpuJsonReader(),
          new GpuCsvReader(),
          new WindowTableReader(),
          new ConsoleReader(false));

  /** For a GPU tool's output among other text, once no other reader wants the file. */
  public static final List<FormatReader> AMONG_TEXT = List.of(new ConsoleReader(true));

  /** The formats in which one monitor's series come as several files. */
  public static final Set<String> EXPORTS = Set.of(RangeQueryReader.FORMAT, GrafanaReader.FORMAT);

  private TelemetryReaders() {}

  /** Reads any GPU tool's screen within a file that another reader has taken. */
  public static void readScreens(Source source, ReadOptions options, Sink sink) throws IOException {
    if (ConsoleReader.isMarked(source.headText())) {
      Screen.of(source).finish(options, sink);
    }
  }
}
