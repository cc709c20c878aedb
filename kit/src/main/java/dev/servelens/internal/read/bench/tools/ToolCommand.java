package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.Records;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.read.launch.CommandLines;
import dev.servelens.internal.read.terminal.Typed;
import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.source.Line;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.SettingValues;
import dev.servelens.internal.vocabulary.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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

  /**
   * Of commands that stand within so many lines, with no result between them, any may be a
   * result's.
   */
  private static final int NEIGHBOURS = 6;

  private static final Pattern FLAG =
      Pattern.compile(
          "(?<=\\s)--?(?<name>[a-z][\\w-]{0,40}+)[=\\s]++['\"]?(?<value>[^\\s'\"`\\\\-][^\\s'\"`\\\\]{0,300}+)");

  /** Numbers that count repeats or name a change, and so change no flag. */
  private static final Pattern NO_SIZE =
      Pattern.compile(
          "(?i)\\b\\d{1,2}+ (?:trials|runs|times|rounds|repeats)\\b|#\\d++|\\b[\\da-f]{7,40}+\\b");

  private final List<String> cues;
  private final String opening;
  private final List<Typed> commands = new ArrayList<>();
  private @Nullable Pattern pattern;
  private int fences;
  private int ownPlace;
  private int resultPlace = NONE;
  private boolean spent;
  private boolean recaptioned;
  // The fence whose first result had no command above it, and whose commands may all stand below
  // theirs.
  private int inverted = NONE;

  /**
   * Follows one file.
   *
   * @param cue a word that every such command has, or several between bars of which it has one
   * @param opening a regex for the command, up to its arguments
   */
  ToolCommand(String cue, String opening) {
    this.cues = List.of(cue.split("\\|"));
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
    for (String cue : cues) {
      if (line.text().contains(cue)) {
        return matcher(line).find();
      }
    }
    return false;
  }

  /** Returns whether the line is part of such a command. */
  boolean accept(Line line) {
    if (isFence(line)) {
      fences++;
    } else if (beginsIn(line)) {
      begin(line);
      return true;
    } else if (extend(line)) {
      return true;
    } else if (resultPlace != NONE && place() == 0 && !recaptioned) {
      recaptioned =
          NO_SIZE.matcher(line.text()).replaceAll("").chars().anyMatch(Character::isDigit);
    }
    return false;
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
    inverted = commands.isEmpty() && resultPlace == NONE && place() > 0 ? place() : inverted;
    resultPlace = resultPlace == NONE ? place() : resultPlace;
    boolean holds = (!spent && place() == resultPlace) || (ownPlace != resultPlace && !recaptioned);
    return holds && ownPlace != inverted
        ? commands.stream().map(one -> new Line(one.line(), one.text())).toList()
        : List.of();
  }

  /** The flags in which the last commands agree, once: a second result may have had other ones. */
  Json take() {
    List<Json> each = commands.stream().map(one -> flagsIn(one.line(), one.text())).toList();
    forget();
    if (each.isEmpty()) {
      return Json.MISSING;
    }
    Map<String, Json> shared = new LinkedHashMap<>(each.get(0).fields());
    each.forEach(
        other ->
            shared
                .entrySet()
                .removeIf(flag -> !texts(flag.getValue()).equals(texts(other.get(flag.getKey())))));
    return Json.object(each.get(0).line(), shared);
  }

  /** A command's flags by their names with underscores; a list with commas is an array. */
  static Json flagsIn(int line, CharSequence command) {
    Map<String, Json> flags = new LinkedHashMap<>();
    Matcher flag = FLAG.matcher(command);
    while (flag.find()) {
      List<Json> values =
          Arrays.stream(flag.group("value").split(","))
              .map(value -> Records.printed(line, value))
              .toList();
      if (!SettingValues.isPlaceholder(flag.group("value"))) {
        flags.put(
            flag.group("name").replace('-', '_'),
            values.size() == 1 ? values.get(0) : Json.array(line, values));
      }
    }
    return Json.object(line, flags);
  }

  private static List<String> texts(Json value) {
    return value.isArray()
        ? value.items().stream().map(Json::text).toList()
        : List.of(value.text());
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

  /** Adds the model and the engine's known settings, where the run does not have them yet. */
  static RunDraft give(RunDraft run, Settings flags) {
    Settings.Builder own = run.run().settings();
    flags
        .only(name -> Setting.isCanonical(name) && Setting.isOfServer(name) && !own.has(name))
        .entries()
        .forEach(own::put);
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
    if (resultPlace != NONE
        || (!commands.isEmpty()
            && line.number() > commands.get(commands.size() - 1).lastLine() + NEIGHBOURS)) {
      commands.clear();
    }
    Matcher command = matcher(line);
    while (command.find()) {
      commands.add(new Typed(line.number(), line.number(), line.text().substring(command.end())));
    }
    ownPlace = place();
    resultPlace = NONE;
    spent = false;
    recaptioned = false;
  }

  private boolean extend(Line line) {
    int at = commands.size() - 1;
    Optional<Typed> longer = at < 0 ? Optional.empty() : commands.get(at).continued(line);
    longer.ifPresent(command -> commands.set(at, command));
    return longer.isPresent();
  }

  private Matcher matcher(Line line) {
    if (pattern == null) {
      pattern = Pattern.compile(opening);
    }
    return pattern.matcher(line.text());
  }
}
