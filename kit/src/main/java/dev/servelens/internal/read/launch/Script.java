package dev.servelens.internal.read.launch;

import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.Declaration;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.source.Line;
import dev.servelens.internal.source.Source;
import dev.servelens.internal.vocabulary.Secrets;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the server commands in shell text. */
final class Script {
  private static final Pattern NOT_RUN =
      Pattern.compile("#|REM |::|(?:echo|printf|pkill|pgrep|grep|killall|which) ");
  private static final Pattern NAMED =
      Pattern.compile(
          "(?:\\w{1,20}+ )?\\[(?<bracketed>[\\w.+= -]{1,80}+)]:?\\s|(?<plain>[\\w.+-]{1,80}+):\\s");
  private static final Pattern COMMENTED = Pattern.compile("#++\\s*+(?<name>[\\w.+-]{1,80}+):?");
  private static final Pattern LOG_FILE =
      Pattern.compile(
          "(?:>|tee(?: -a)? )\\s*+\"?(?:[^\\s\"/]{0,200}+/){0,20}+(?<name>[\\w.+-]{1,100}+)(?:[\"\\s]|$)");
  private static final Pattern PAIR =
      Pattern.compile(
          "['\"](?<flag>--[a-z][\\w-]{1,60}+)['\"]\\s*+:\\s*+['\"]?(?<value>[\\w./-]{1,300}+)");
  private static final Set<String> NO_NAMES =
      Set.of(
          "command", "cmd", "server", "serve", "launch", "run", "running", "args", "null", "info");
  static final int LONGEST_COMMAND = 100_000;

  private Script() {}

  /**
   * A declaration for each command; where there are several, each has the name that the text gives
   * it.
   */
  static List<Declaration> commands(Source source, List<Line> printed) {
    List<Line> lines = joined(printed);
    ShellVariables variables = new ShellVariables();
    lines.forEach(line -> variables.learn(line.text()));
    String exports = variables.exports();
    List<Declaration> found = new ArrayList<>();
    List<String> guesses = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      String text = lines.get(i).text();
      Origin origin = source.origin(lines.get(i).number());
      Optional<Settings> settings =
          NOT_RUN.matcher(text).lookingAt()
              ? Optional.empty()
              : CommandLines.parse(exports + variables.filledIn(text), Basis.COMMAND, origin);
      if (settings.isPresent()) {
        Matcher named = NAMED.matcher(text);
        boolean prefixed = named.lookingAt();
        found.add(
            new Declaration(
                origin, prefixed ? nameOrNone(named.group("bracketed")) : "", settings.get()));
        guesses.add(
            prefixed
                ? nameOrNone(named.group("plain"))
                : guessedName(text, i > 0 ? lines.get(i - 1).text() : ""));
      }
    }
    if (found.isEmpty()) {
      lines.forEach(
          line -> paired(line.text(), source.origin(line.number())).ifPresent(found::add));
      return found;
    }
    if (found.size() > 1 && found.stream().allMatch(each -> each.label().isEmpty())) {
      // A guessed name may fit no run, so what the commands share is still said of all.
      for (int i = 0; i < guesses.size(); i++) {
        if (!guesses.get(i).isEmpty()) {
          found.add(
              new Declaration(found.get(i).origin(), guesses.get(i), found.get(i).settings()));
        }
      }
    }
    return found;
  }

  /** A launcher's arguments for the server, as in {@code {'--max-model-len': '2048'}}. */
  private static Optional<Declaration> paired(String text, Origin origin) {
    Settings.Builder flags = Settings.builder();
    Matcher pair = PAIR.matcher(text);
    while (!NOT_RUN.matcher(text).lookingAt() && pair.find()) {
      EngineFlags.put(flags, null, pair.group("flag"), pair.group("value"), Basis.COMMAND, origin);
    }
    Settings server =
        flags.build().only(name -> Setting.isCanonical(name) && Setting.isOfServer(name));
    return server.isEmpty() ? Optional.empty() : Optional.of(new Declaration(origin, "", server));
  }

  private static String guessedName(String command, String above) {
    Matcher log = LOG_FILE.matcher(command);
    if (log.find() && !nameOrNone(log.group("name")).isEmpty()) {
      return nameOrNone(log.group("name"));
    }
    Matcher comment = COMMENTED.matcher(above);
    return comment.matches() ? nameOrNone(comment.group("name")) : "";
  }

  private static String nameOrNone(@Nullable String name) {
    return name == null || NO_NAMES.contains(name.toLowerCase(Locale.ROOT))
        ? ""
        : Secrets.mask(name.strip());
  }

  /** One line for each command, under the number of its first. */
  private static List<Line> joined(List<Line> printed) {
    List<Line> lines = new ArrayList<>();
    StringBuilder command = new StringBuilder();
    int number = 0;
    boolean open = false;
    for (Line line : printed) {
      String text = line.text().strip();
      if ((open || text.startsWith("--")) && command.length() < LONGEST_COMMAND) {
        command.append('\n');
      } else {
        lines.add(new Line(number, command.toString()));
        command.setLength(0);
        number = line.number();
      }
      command.append(text);
      open =
          !text.startsWith("#")
              && (text.endsWith("\\") || text.endsWith(" ^") || text.endsWith(" `"));
    }
    lines.add(new Line(number, command.toString()));
    return lines;
  }
}
