package dev.servelens.internal.read;

import dev.servelens.internal.read.bench.BenchReaders;
import dev.servelens.internal.read.bench.ParquetResults;
import dev.servelens.internal.read.launch.LaunchReaders;
import dev.servelens.internal.read.log.LogReaders;
import dev.servelens.internal.read.telemetry.TelemetryReaders;
import dev.servelens.internal.read.worklog.WorklogReaders;
import java.util.List;
import java.util.stream.Stream;

/** Every reader, in the order in which equal claims are tried. */
final class Formats {
  static final List<FormatReader> READERS =
      Stream.of(
              List.<FormatReader>of(
                  new ParquetResults(TelemetryReaders.ALL), new StoredReportReader()),
              LogReaders.EVIDENT,
              TelemetryReaders.ALL,
              BenchReaders.STRUCTURED,
              WorklogReaders.ALL,
              LogReaders.ALL,
              BenchReaders.TEXT,
              LaunchReaders.ALL,
              TelemetryReaders.AMONG_TEXT,
              WorklogReaders.AMONG_TEXT,
              BenchReaders.AMONG_TEXT,
              LaunchReaders.OF_NOTES)
          .flatMap(List::stream)
          .toList();

  private Formats() {}
}
