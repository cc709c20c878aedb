package dev.servelens.internal.cli;

import dev.servelens.internal.read.Reading;
import dev.servelens.internal.record.InputException;
import dev.servelens.internal.record.InputFile;
import dev.servelens.internal.record.Stated;
import dev.servelens.internal.study.Assignment;
import dev.servelens.internal.study.Dataset;
import dev.servelens.internal.study.LoadOptions;
import dev.servelens.internal.study.Studies;
import dev.servelens.internal.study.Wishes;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Values;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The flags of every command that reads a study. */
final class StudyOptions {
  private static final int MOST_WARNINGS = 10;

  @Spec(Spec.Target.MIXEE)
  CommandSpec command;

  /** Set in place of {@link #command} by {@link PlainTable}. */
  @Nullable Main plain;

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
  Dataset load(List<String> paths) {
    return select(loadWhole(paths, Wishes.NONE, List.of()));
  }

  /** Applies {@code --where}, and refuses a selection that leaves nothing. */
  Dataset select(Dataset whole) {
    Dataset chosen = whole.where(where);
    if (!where.isEmpty() && chosen.runs().isEmpty() && chosen.starts().isEmpty()) {
      throw new InputException(Message.of("cli.nothing_selected").with("conditions", where));
    }
    return chosen;
  }

  /** The study before {@code --where}. */
  Dataset loadWhole(List<String> paths) {
    return loadWhole(paths, Wishes.NONE, List.of());
  }

  /**
   * The study before {@code --where}.
   *
   * @param wishes what the command's own flags ask for
   * @param outputs folders that the command writes to
   */
  Dataset loadWhole(List<String> paths, Wishes wishes, List<Path> outputs) {
    Main main = plain != null ? plain : Main.of(command);
    Terminal terminal = main.terminal();
    try (ProgressLine line = new ProgressLine(terminal.err(), main.words(), System::nanoTime)) {
      Reading.Progress progress = terminal.interactive() ? line : Reading.Progress.NONE;
      Dataset data =
          Studies.load(
              paths,
              new LoadOptions(
                  settings,
                  raw,
                  strict,
                  Optional.ofNullable(zone),
                  limits,
                  wishes().over(wishes),
                  outputs,
                  progress));
      line.close();
      main.remember(data);
      warn(data, main);
      return data;
    }
  }

  private Wishes wishes() {
    Map<String, Stated> named = new LinkedHashMap<>();
    thresholds.stream()
        .map(text -> Assignment.parse("--threshold", text))
        .forEach(each -> named.put(each.name(), Stated.typed(each.value())));
    if (gpuPrice != null && !(gpuPrice >= 0 && Double.isFinite(gpuPrice))) {
      throw new InputException(
          Message.of("join.not_positive")
              .with("name", "--gpu-price")
              .with("value", Values.text(gpuPrice)));
    }
    OptionalDouble price = gpuPrice == null ? OptionalDouble.empty() : OptionalDouble.of(gpuPrice);
    return new Wishes(
        List.of(),
        Map.of(),
        named,
        Optional.empty(),
        price,
        "",
        Optional.ofNullable(energyRule).map(Stated::typed),
        List.of());
  }

  private static void warn(Dataset data, Main main) {
    List<Message> problems =
        data.facts(InputFile.class).stream()
            .filter(InputFile::isDamaged)
            .map(InputFile::problem)
            .toList();
    problems.stream().limit(MOST_WARNINGS).forEach(main::warn);
    if (problems.size() > MOST_WARNINGS) {
      main.warn(Message.of("cli.more_warnings").with("count", problems.size() - MOST_WARNINGS));
    }
  }
}
