package dev.servelens.internal.read.terminal;

import dev.servelens.internal.read.bench.Tool;
import dev.servelens.internal.read.launch.NamedSubjects;
import dev.servelens.internal.read.launch.ShellVariables;
import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.source.Line;
import dev.servelens.internal.vocabulary.Engines;
import dev.servelens.internal.vocabulary.NameValues;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Side;
import dev.servelens.internal.vocabulary.Vocabulary;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows the lines of a note or a saved terminal, and gives the runs that tools printed there the
 * settings of the commands above them and the names of their headings and labels.
 */
public final class Surroundings {
  private static final int LONGEST_LINE = 2000;
  private static final int MOST_KEPT = 200_000;

  /** In a terminal, a caption stands at most so many lines above its result. */
  private static final int CAPTION_WITHIN = 3;

  /** These print a model's answer above their figures, and an answer has headings too. */
  static final Set<String> ANSWERS =
      Stream.of(Tool.OLLAMA, Tool.MLX, Tool.RESPONSES, Tool.LLAMA_CLI, Tool.LLAMA_SERVER)
          .map(Tool::id)
          .collect(Collectors.toSet());

  private static final Pattern ASKED =
      Pattern.compile(
          "^>>>|^={10}$|ollama run \\S|(?:mlx_v?lm[. ]\\w++|llama-cli|[/\\\\]main)(?:\\.exe)? ++-");
  private static final Pattern INLINE_SIDE = Pattern.compile("[-* ]*+([^:：|]{2,30}+)[:：]");

  /** Words before what a tool printed, on its own line. */
  private static final Pattern PREFIX =
      Pattern.compile("[-* ]*+([^:：|]{2,60}+)[:：][ `*]++\\p{Lu}[a-z ]{3,30}+: \\d");

  private final Origin file;
  private final boolean note;
  private final NavigableMap<Integer, Signpost> said = new TreeMap<>();

  /** A note's lines are asked what they say only if it turns out to hold a block. */
  private final List<Line> unasked = new ArrayList<>();

  private final Map<Integer, Signpost> prefixes = new HashMap<>();
  private final BitSet rows = new BitSet();
  private final BitSet ignored = new BitSet();
  private final NavigableMap<Integer, Typed> commands = new TreeMap<>();
  private final TreeSet<Integer> questions = new TreeSet<>();
  private final TreeSet<Integer> fences = new TreeSet<>(List.of(0));
  private final BitSet printed = new BitSet();
  private final ShellVariables variables = new ShellVariables();
  private final Map<Integer, String> filled = new HashMap<>();
  private @Nullable Typed typing;
  private boolean fenced;

  /** In a {@code note}, what stands outside fences is a person's text. */
  public Surroundings(Origin file, boolean note) {
    this.file = file;
    this.note = note;
  }

  /** What a person's line calls the results below it, if it is such a line. */
  public static Optional<String> captionIn(String line) {
    return Signpost.of(new Line(0, line), true).map(Signpost::text);
  }

  public boolean isNote() {
    return note;
  }

  /** Takes the next line, without its {@link Gutter}. */
  public void accept(Line line) {
    String text = line.text();
    Optional<Typed> longer = Optional.ofNullable(typing).flatMap(open -> open.continued(line));
    if (longer.isPresent()) {
      typing = longer.get();
      return;
    }
    endCommand();
    if (text.startsWith("```") || text.startsWith("~~~")) {
      fenced = text.lastIndexOf(text.substring(0, 3)) > 3 ? fenced : !fenced;
      fences.add(line.number());
    } else if (!text.isEmpty() && text.length() <= LONGEST_LINE && said.size() < MOST_KEPT) {
      printed.set(line.number(), fenced || !note);
      rows.set(line.number(), fenced && text.startsWith("|"));
      typing = Typed.at(line).orElse(null);
      if (text.indexOf('=') > 0 || text.startsWith("for ")) {
        variables.learn(text.strip());
      }
      if (ASKED.matcher(text).find()) {
        questions.add(line.number());
      }
      if (note) {
        unasked.add(line);
      } else {
        ask(line);
      }
    }
  }

  private void ask(Line line) {
    String text = line.text();
    Matcher prefix = PREFIX.matcher(text);
    if (prefix.lookingAt() && Side.of(prefix.group(1)).isEmpty()) {
      Signpost.of(new Line(line.number(), prefix.group(1)), true)
          .ifPresent(words -> prefixes.put(line.number(), words));
    }
    Optional.of(INLINE_SIDE.matcher(text))
        .filter(start -> start.lookingAt() && Side.of(start.group(1)).isPresent())
        .flatMap(start -> Signpost.of(new Line(line.number(), start.group(1)), false))
        .filter(Signpost::isSide)
        .filter(any -> !text.startsWith("#"))
        .or(() -> Signpost.of(line, !printed.get(line.number())))
        .filter(one -> !ignored.get(one.line()) || one.isSide())
        .ifPresent(signpost -> said.put(line.number(), signpost));
  }

  /** The lines of the commands that start a server or a benchmark. */
  public BitSet commandLines() {
    endCommand();
    BitSet lines = new BitSet();
    commands.values().forEach(command -> lines.set(command.line(), command.lastLine() + 1));
    return lines;
  }

  /** Passes over what some lines of a note seem to say, since a program printed them. */
  public void ignore(BitSet lines) {
    ignored.or(lines);
  }

  /**
   * The runs in the order of their lines, with their settings and names.
   *
   * @param told the settings that a note's sentences give a block
   */
  public List<PrintedRun> explain(List<PrintedRun> found, Function<PrintedRun, Settings> told) {
    if (found.isEmpty()) {
      return found;
    }
    endCommand();
    commands.replaceAll((line, typed) -> withVariables(typed));
    unasked.forEach(this::ask);
    unasked.clear();
    List<PrintedRun> blocks =
        found.stream().sorted(Comparator.comparingInt(PrintedRun::firstLine)).toList();
    Signposts signposts = new Signposts();
    Launches launches = new Launches(file, signposts);
    OnlyServer onlyServer = new OnlyServer(note ? commands.values() : List.of(), file);
    List<BlockNames.Said> all = new ArrayList<>();
    List<Signpost> path = List.of();
    int occasion = 0;
    int first = 0;
    int read = 0;
    int gapStart = 0;
    boolean again = false;
    for (PrintedRun block : blocks) {
      if (block.firstLine() > first) {
        gapStart = read;
        first = block.firstLine();
        walk(Math.min(read, first - 1), block, signposts, launches);
        boolean repeat = signposts.isCounted();
        again = repeat && !all.isEmpty() && commands.subMap(Math.min(read, first), first).isEmpty();
        path = signposts.take(first);
        launches.reach(first);
        int remark =
            path.stream()
                .filter(one -> one.kind() == Signpost.Kind.REMARK && !printed.get(one.line()))
                .mapToInt(Signpost::line)
                .max()
                .orElse(0);
        occasion = !launches.isOpen(path) ? remark : repeat ? occasion : first;
      }
      read = Math.max(read, block.lastLine());
      List<Signpost> above = path;
      BenchRun run = block.run();
      Settings launched = launches.settings(run, path);
      Settings around =
          ToldSettings.believed(
              told.apply(block),
              run,
              path,
              gapStart,
              line ->
                  signposts.hasEndedAt(line)
                      || launches.isOfAnother(line)
                      || comparesEngines(line));
      List<String> disputed = launches.disputed(path);
      Settings labelled =
          around.only(name -> !disputed.contains(name) || isOnPath(around, name, above));
      // A client names the model as it is served, and the server's command as it is.
      Settings own =
          run.settings()
              .only(
                  name ->
                      !name.equals(Setting.MODEL)
                          || !launched.has(name)
                          || !commands.containsKey(
                              block.run().settings().entry(name).orElseThrow().origin().line()));
      run = run.withSettings(ToldSettings.under(launched, stated(path).with(labelled)).with(own));
      run = launched.isEmpty() && disputed.isEmpty() ? onlyServer.guessedFor(run) : run;
      if (!all.isEmpty()) {
        BenchRun before = all.get(all.size() - 1).run();
        run =
            again
                ? AsBefore.repeat(run, before)
                : AsBefore.ifSameWork(run, before, launches.isAskedSince(gapStart));
      }
      all.add(BlockNames.said(run, path, launches.flags(run, path), occasion));
    }
    List<BenchRun> named = BlockNames.named(all, note);
    return IntStream.range(0, blocks.size())
        .mapToObj(i -> blocks.get(i).with(named.get(i)))
        .toList();
  }

  private static boolean isOnPath(Settings words, String name, List<Signpost> path) {
    int line = words.entry(name).orElseThrow().origin().line();
    return path.stream().anyMatch(one -> one.line() == line);
  }

  /**
   * The settings of the starts in pasted logs, in the order of their lines: a start is explained as
   * a run is.
   */
  public List<Settings> ofServers(List<Start> starts) {
    List<PrintedRun> blocks = new ArrayList<>();
    for (Start start : starts) {
      BenchRun run =
          BenchRun.builder("#" + blocks.size(), start.origin(), "log")
              .build()
              .withSettings(start.settings());
      blocks.add(new PrintedRun(start.origin().line(), start.origin().line(), run));
    }
    return explain(blocks, block -> Settings.EMPTY).stream()
        .map(
            block ->
                block
                    .run()
                    .settings()
                    .only(
                        name ->
                            Setting.isOfServer(name)
                                || Setting.partOf(name) == Setting.Part.TRIVIA))
        .toList();
  }

  /**
   * Goes through what stands between the last result and this one, and on this one's first line.
   */
  private void walk(int after, PrintedRun block, Signposts signposts, Launches launches) {
    int first = block.firstLine();

    TreeSet<Integer> lines = new TreeSet<>(said.subMap(after, false, first, true).keySet());
    lines.addAll(commands.subMap(after, false, first, true).keySet());
    for (int line : lines) {
      Signpost signpost = said.get(line);
      if (commands.containsKey(line)) {
        launches.accept(commands.get(line));
      } else if (signpost != null) {
        boolean answer = isOfAnswer(signpost, after, block);
        boolean far =
            signpost.kind() == Signpost.Kind.REMARK
                && printed.get(line)
                && first - line > CAPTION_WITHIN;
        boolean sure =
            signpost.kind() == Signpost.Kind.COUNTER
                || (signpost.isSide() && (!answer || signpost.text().indexOf(' ') < 0));
        if ((sure || (line < first && !answer && !far)) && !isSpent(line, first)) {
          signposts.accept(signpost);
        }
      }
    }
    Optional.ofNullable(prefixes.get(first)).ifPresent(signposts::accept);
  }

  /** A label in an earlier fence, above a table there, was that table's. */
  private boolean isSpent(int line, int first) {
    Integer end = fences.higher(line);
    int row = rows.nextSetBit(line);
    return printed.get(line) && end != null && end < first && row >= 0 && row < end;
  }

  /**
   * An answer stands between its question and its figures. With no question shown, a label right
   * above them is none.
   */
  private boolean isOfAnswer(Signpost signpost, int after, PrintedRun block) {
    int first = block.firstLine();
    int opening = Math.max(after, Objects.requireNonNull(fences.floor(first)));
    if (signpost.line() <= opening || !ANSWERS.contains(block.run().tool())) {
      return false;
    }
    Integer question = questions.higher(opening);
    if (question != null && question <= first) {
      return signpost.line() > question;
    }
    return printed.get(signpost.line())
        && (signpost.kind() == Signpost.Kind.REMARK || first - signpost.line() > CAPTION_WITHIN);
  }

  /** A setting in such a sentence may be either engine's. */
  private boolean comparesEngines(int line) {
    Signpost words = said.get(line);
    return words != null
        && NameValues.subjectsIn(words.text()).stream()
                .filter(mark -> mark.setting().equals(Setting.ENGINE))
                .map(mark -> String.valueOf(mark.value()))
                .filter(Engines::isKnown)
                .distinct()
                .count()
            > 1;
  }

  /** Only if they were set above it, and are not changed below it as a loop would. */
  private Typed withVariables(Typed command) {
    String text = variables.filledIn(command.text());
    return text.equals(filled.get(command.line()))
        ? new Typed(command.line(), command.lastLine(), text)
        : command;
  }

  private void endCommand() {
    Typed command = typing;
    if (command != null
        && commands.size() < MOST_KEPT
        && (command.isBenchmark() || command.server(file).isPresent())) {
      commands.put(command.line(), command);
      filled.put(command.line(), variables.filledIn(command.text()));
    }
    typing = null;
  }

  /** The machine that a label names; in a terminal, where no sentences are read, also "tp=4". */
  private Settings stated(List<Signpost> path) {
    Settings.Builder settings = Settings.builder();
    for (Signpost one : path) {
      if (one.level() != 1 && !printed.get(one.line())) {
        settings.putAll(NamedSubjects.ofLeadIn(one.text(), file.atLine(one.line())));
      }
      if (one.kind() != Signpost.Kind.REMARK && one.level() != 1) {
        NameValues.only(Setting.HARDWARE, one.text())
            .ifPresent(
                value ->
                    settings.put(Setting.HARDWARE, value, Basis.PROSE, file.atLine(one.line())));
      }

      if (one.level() != 1 && Engines.isKnown(one.text()) && !Engines.isBuild(one.text())) {
        settings.put(Setting.ENGINE, Engines.of(one.text()), Basis.PROSE, file.atLine(one.line()));
      }
      NameValues.only(Setting.QUANTIZATION, one.text())
          .filter(
              value -> one.text().equalsIgnoreCase(value.toString()) && one.text().contains("_"))
          .ifPresent(
              value ->
                  settings.put(Setting.QUANTIZATION, value, Basis.PROSE, file.atLine(one.line())));
      if (one.isModelTag() || one.isModel()) {
        settings.put(Setting.MODEL, one.text(), Basis.PROSE, file.atLine(one.line()));
      }
      if (printed.get(one.line()) && one.kind() != Signpost.Kind.REMARK) {
        Vocabulary.stated(one.text())
            .forEach(
                (name, value) -> settings.put(name, value, Basis.PROSE, file.atLine(one.line())));
      }
    }
    return settings.build().only(Setting::isCanonical);
  }
}
