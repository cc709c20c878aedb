package dev.servelens.internal.cli;

import dev.servelens.Servelens;
import dev.servelens.Study;
import dev.servelens.StudyReader;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags of every command that reads a study. */
class StudyOptions extends CallPart {
  private static final int MOST_WARNINGS = 10;

  @Option(
      names = "--where",
      paramLabel = "CONDITION",
      description = "Keep what meets it: name=value, or != < <= > >=. Repeatable.")
  List<String> where = new ArrayList<>();

  @Option(
      names = "--set",
      paramLabel = "NAME=VALUE",
      description = "Supply or override a setting. Repeatable.")
  List<String> settings = new ArrayList<>();

  @Option(
      names = "--raw",
      description =
          "Read each file by itself: no joining, no de-duplication, nothing from path names.")
  boolean raw;

  @Option(names = "--strict", description = "Stop if a file is damaged or unreadable.")
  boolean strict;

  @Option(
      names = "--tz",
      paramLabel = "ZONE",
      description = "The zone of times that name none (default: UTC).")
  @Nullable String zone;

  @Option(
      names = "--limit",
      paramLabel = "NAME=N",
      description = "Raise a bound on input. Repeatable.")
  List<String> limits = new ArrayList<>();

  @Option(
      names = "--threshold",
      paramLabel = "NAME=N",
      description = "Change a validity check's threshold. Repeatable.")
  List<String> thresholds = new ArrayList<>();

  @Option(
      names = "--gpu-price",
      paramLabel = "PRICE",
      description = "The price of one GPU for an hour.")
  @Nullable Double gpuPrice;

  @Option(
      names = "--energy-rule",
      paramLabel = "RULE",
      description = "The power-coverage rule: budget (default), strict or strict_loss.")
  @Nullable String energyRule;

  /** The study under every {@code --where}. */
  Study load(List<String> paths) {
    return load(paths, Servelens.reader());
  }

  /** As {@link #load(List)}, by a reader that has the command's own flags. */
  Study load(List<String> paths, StudyReader reader) {
    return loadWhole(paths, reader).select(words(where));
  }

  /** The study before {@code --where}. */
  Study loadWhole(List<String> paths, StudyReader reader) {

    Study study;
    try (StatusLine line = main.statusLine()) {
      study = withFlags(reader).onProgress(line::reading).read(words(paths));
    }
    List<String> problems = main.shareable(study).warnings(main.language());
    problems.stream().limit(MOST_WARNINGS).forEach(main::warn);
    if (problems.size() > MOST_WARNINGS) {
      main.warn(Phrase.of("cli.more_warnings").with("count", problems.size() - MOST_WARNINGS));
    }
    return study;
  }

  /** A repeatable flag's values, as the API takes them. */
  static String[] words(List<String> values) {
    return values.toArray(new String[0]);
  }

  private StudyReader withFlags(StudyReader reader) {
    reader.settings(words(settings)).limits(words(limits)).thresholds(words(thresholds));
    if (raw) {
      reader.raw();
    }
    if (strict) {
      reader.strict();
    }
    if (zone != null) {
      reader.timeZone(zone);
    }
    if (gpuPrice != null) {
      reader.gpuPrice(gpuPrice);
    }
    if (energyRule != null) {
      reader.energyRule(energyRule);
    }
    return reader;
  }
}
