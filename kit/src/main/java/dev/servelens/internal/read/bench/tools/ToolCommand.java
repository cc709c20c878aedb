package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Records;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.read.launch.CommandLines;
import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.source.Line;
import dev.servelens.internal.vocabulary.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The command that ran a tool, and which of the results below it are its own.
 *
 * <p>It holds in the terminal or fence of its first result, until it is spent. One that is shown
 * apart from its results holds for all of them, until a line between them names a number, as a
 * caption that changes a size or a model does.
 */
final class ToolCommand {
  private static final int NONE = -1;
  private static final int LONGEST = 8000;

  private final String cue;
  private final String opening;
  // Of several commands in a row, any may be a result's.
  private final List<Line> commands = new ArrayList<>();
  private @Nullable Pattern pattern;
  private boolean continued;
  private int lastLine;
  private int fences;
  private int ownPlace;
  private int resultPlace = NONE;
  private boolean spent;
  private boolean recaptioned;

  /**
   * Follows one file.
   *
   * @param cue a word that every such command has
   * @param opening a regex for the command, up to its arguments
   */
  ToolCommand(String cue, String opening) {
    this.cue = cue;
    this.opening = opening;
  }

  /** For a tool whose command says nothing that its result does not. */
  static ToolCommand none() {
    return new ToolCommand("\n", "(?!)");
  }

  static boolean isFence(Line line) {
    return line.text().contains("```") && line.text().strip().matches("```[^`]*+|[^`]++```");
  }

  boolean beginsIn(Line line) {
    return line.text().contains(cue) && matcher(line).find();
  }

  void accept(Line line) {
    String text = line.text();
    if (isFence(line)) {
      fences++;
      continued = false;
    } else if (beginsIn(line)) {
      begin(line);
    } else if (continued || (lastLine == line.number() - 1 && text.strip().matches("--\\w.*+"))) {
      extend(line);
    } else if (resultPlace != NONE && place() == 0 && !recaptioned) {
      recaptioned = text.chars().anyMatch(Character::isDigit);
    }
  }

  /** Which fence the present line is in; 0 outside all. */
  int place() {
    return fences % 2 == 1 ? fences : 0;
  }

  /** Says whether the command has printed all that it prints. */
  void spent(boolean value) {
    spent = value && resultPlace != NONE;
  }

  /** Says that the command holds for nothing more. */
  void forget() {
    commands.clear();
  }

  /** The arguments of the commands that may have printed the present result. */
  List<Line> arguments() {
    resultPlace = resultPlace == NONE ? place() : resultPlace;
    boolean holds = (!spent && place() == resultPlace) || (ownPlace != resultPlace && !recaptioned);
    return holds ? List.copyOf(commands) : List.of();
  }

  /** The flags in which those commands agree. */
  Settings flags(String engine, Results results) {
    List<Settings> each =
        arguments().stream()
            .map(
                line ->
                    CommandLines.flags(
                        engine, line.text(), Basis.RESULT, results.origin(line.number())))
            .toList();
    return each.isEmpty() ? Settings.EMPTY : Settings.shared(each);
  }

  /** Adds the settings that the run does not have yet. */
  static RunDraft give(RunDraft run, Settings settings) {
    Settings.Builder own = run.run().settings();
    settings.only(name -> !own.has(name)).entries().forEach(own::put);
    return run;
  }

  /** The value of the first of these flags that was given. */
  static Json flag(Settings flags, String... names) {
    return Arrays.stream(names)
        .flatMap(name -> flags.entry(name).stream())
        .map(entry -> Records.printed(entry.origin().line(), Values.text(entry.value())))
        .findFirst()
        .orElse(Json.MISSING);
  }

  private void begin(Line line) {
    if (resultPlace != NONE || line.number() > lastLine + 1) {
      commands.clear();
    }
    Matcher command = matcher(line);
    while (command.find()) {
      commands.add(new Line(line.number(), line.text().substring(command.end())));
    }
    ownPlace = place();
    resultPlace = NONE;
    spent = false;
    recaptioned = false;
    ended(line);
  }

  private void extend(Line line) {
    int at = commands.size() - 1;
    if (at >= 0 && commands.get(at).text().length() < LONGEST) {
      Line begun = commands.get(at);
      commands.set(at, new Line(begun.number(), begun.text() + "\n" + line.text()));
      ended(line);
    }
  }

  private void ended(Line line) {
    lastLine = line.number();
    continued = line.text().stripTrailing().endsWith("\\");
  }

  private Matcher matcher(Line line) {
    if (pattern == null) {
      pattern = Pattern.compile(opening);
    }
    return pattern.matcher(line.text());
  }
}
