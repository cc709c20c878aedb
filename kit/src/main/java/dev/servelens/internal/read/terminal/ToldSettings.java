package dev.servelens.internal.read.terminal;

import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Engines;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;

/** Which of the settings that a note's sentences state hold for a tool's output among them. */
public final class ToldSettings {
  /** A tool that states one of these states all that it has. */
  private static final Set<String> LENGTHS =
      Set.of(Setting.INPUT_LEN, Setting.OUTPUT_LEN, Setting.DEPTH, Setting.CONTEXT);

  private static final Map<String, Metric> COUNTED =
      Map.of(Setting.INPUT_LEN, Metric.INPUT_TOKENS, Setting.OUTPUT_LEN, Metric.OUTPUT_TOKENS);
  private static final double OTHER_LENGTH = 2;
  private static final double OTHER_LOAD = 1.5;

  private ToldSettings() {}

  /**
   * Words about the requests count only right above a result or in a heading or label over it,
   * since a page shows many.
   *
   * @param after the last line of the result before
   * @param past whether what stands on a line was said of other results
   */
  static Settings believed(
      Settings told, BenchRun run, List<Signpost> path, int after, IntPredicate past) {
    int heading =
        path.stream()
            .filter(one -> one.kind() == Signpost.Kind.HEADING)
            .mapToInt(Signpost::line)
            .max()
            .orElse(0);
    // The questions of an accuracy test have their own lengths.
    boolean sized =
        LENGTHS.stream().anyMatch(run.settings()::has) || run.figure(Metric.SCORE).isPresent();
    return told.only(
        name -> {
          int line = told.entry(name).orElseThrow().origin().line();
          boolean near =
              line > Math.max(after, heading) || path.stream().anyMatch(one -> one.line() == line);
          // llama.cpp's blocks are those of a quantisation, and its "pp16" is a prompt.
          boolean foreign =
              (name.equals(Setting.BLOCK_SIZE) || name.equals(Setting.PP))
                  && Engines.LLAMA_CPP.equals(run.settings().value(Setting.ENGINE));
          if (foreign
              || past.test(line)
              || (sized && LENGTHS.contains(name))
              || isOutdone(run, name, told)) {
            return false;
          }
          double share = perRequest(run, name) / told.number(name).orElse(Double.NaN);
          return Double.isNaN(share)
              ? near || isOfTheMachine(name, told)
              : share < OTHER_LENGTH && share > 1 / OTHER_LENGTH;
        });
  }

  /** A command has all of its server's flags, so only words below it change them. */
  static Settings under(Settings command, Settings words) {
    int line =
        command.entries().values().stream()
            .mapToInt(entry -> entry.origin().line())
            .max()
            .orElse(0);
    return command.with(
        words.only(
            name ->
                words.entry(name).orElseThrow().origin().line() > line
                    ? !command.has(name) || !Setting.isTextual(name)
                    : !command.has(name)
                        && (!Setting.isOfServer(name)
                            || Setting.isTextual(name)
                            || name.equals(Setting.GPUS))));
  }

  /**
   * Whether the run had far more requests in all, in flight or in a second than a told load allows.
   */
  public static boolean isOutdone(BenchRun run, String name, Settings told) {
    double rate = run.value(Metric.REQUESTS_PER_S).orElse(Double.NaN);
    double load =
        switch (name) {
          case Setting.REQUEST_RATE -> rate;
          case Setting.NUM_PROMPTS -> run.value(Metric.COMPLETED_REQUESTS).orElse(Double.NaN);
          case Setting.CONCURRENCY ->
              run.value(Metric.other("mean_concurrency"))
                  .orElse(
                      rate
                          * run.value(Metric.E2E_MS)
                              .orElse(run.value(Metric.TTFT_MS).orElse(Double.NaN))
                          / 1000);
          default -> Double.NaN;
        };
    return load > OTHER_LOAD * told.number(name).orElse(Double.NaN);
  }

  /** A glossary's "model: the name of the model" names none. */
  private static boolean isOfTheMachine(String name, Settings told) {
    return Setting.isOfServer(name)
        && !(Setting.SUBJECTS.contains(name)
            && !name.equals(Setting.ENGINE)
            && told.text(name).orElse("").chars().noneMatch(Character::isDigit));
  }

  /** The mean length that a run's counts show for a setting, or NaN. */
  private static double perRequest(BenchRun run, String setting) {
    Metric tokens = COUNTED.get(setting);
    double unstated = Surroundings.ANSWERS.contains(run.tool()) ? 1 : Double.NaN;
    return tokens == null
        ? Double.NaN
        : run.figure(tokens)
            .map(
                figure ->
                    figure.stat().equals(Stat.MEAN)
                        ? figure.value()
                        : figure.value() / run.value(Metric.COMPLETED_REQUESTS).orElse(unstated))
            .orElse(Double.NaN);
  }
}
