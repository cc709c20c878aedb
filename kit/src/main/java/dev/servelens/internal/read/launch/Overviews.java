package dev.servelens.internal.read.launch;

import dev.servelens.internal.read.FormatReader;
import dev.servelens.internal.read.ReadOptions;
import dev.servelens.internal.read.Sink;
import dev.servelens.internal.read.worklog.grammar.Claim;
import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Overview;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.source.Line;
import dev.servelens.internal.source.Source;
import dev.servelens.internal.vocabulary.Engines;
import dev.servelens.internal.vocabulary.NameMarks;
import dev.servelens.internal.vocabulary.NameValues;
import dev.servelens.internal.vocabulary.Setting;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Collects the engines, models and GPUs that a README or another note names. */
public final class Overviews implements FormatReader {
  private static final Pattern NOTE =
      Pattern.compile("(?i).*\\.(?:md|markdown)|readme(?:\\.txt)?|notes?\\.txt");
  private static final Pattern VERSION =
      Pattern.compile(
          "(?i)(?:[ *|:：=`]|version|版本){1,12}+v?(?<number>\\d\\.\\d{1,2}+\\.\\d{1,2}+(?:\\.post\\d|rc\\d)?+)(?!\\+| or )");

  /** Every engine depends on it, so its version is seldom the engine's. */
  private static final Pattern LIBRARY = Pattern.compile("(?i)(?<![a-z])transformers ?[=:]");

  private static final Pattern SETUP =
      Pattern.compile(
          "(?i)environment|set-?up|hardware|system|machine|reproduc|config|\\babove\\b|\\b(?:this|these|all)(?: \\w++)? (?:is|are|was|were)\\b|环境|硬件|配置|以上");
  private static final Pattern SENTENCE =
      Pattern.compile("[> ]*+[A-Za-z][^\\s:|]*+(?: [^\\s:|]++){4}");
  private static final Pattern REPOSITORY =
      Pattern.compile(
          "github\\.com/[\\w-]++/(?:ik_)?(vllm|sglang|llama\\.cpp)/(?:pull|issues|discussions)/");
  private static final int MOST_LINES = 2000;

  Overviews() {}

  @Override
  public Claim claim(Source source) {
    return NOTE.matcher(source.fileName()).matches() ? Claim.MAYBE : Claim.NO;
  }

  @Override
  public void read(Source source, ReadOptions options, Sink sink) throws IOException {
    of(source)
        .ifPresent(
            overview -> {
              sink.format("overview");
              sink.add(overview);
            });
  }

  /** Empty for a file that is no note, or too long to be about one thing. */
  public static Optional<Overview> of(Source source) throws IOException {
    List<String> lines = source.text().lines().limit(MOST_LINES + 1L).toList();
    if (lines.size() > MOST_LINES || !NOTE.matcher(source.fileName()).matches()) {
      return Optional.empty();
    }
    Map<String, List<Settings.Entry>> mentions = new HashMap<>();
    Map<String, List<Settings.Entry>> versions = new LinkedHashMap<>();
    for (int i = 0; i < lines.size(); i++) {
      String line = NamedSubjects.searched(lines.get(i));
      for (NameMarks.Mark mark : NameValues.subjectsIn(line)) {
        if (Engines.TRTLLM.equals(mark.value()) && isAmongKernels(lines, i)) {
          continue;
        }
        Origin origin = source.origin(i + 1);
        Matcher version = VERSION.matcher(line).region(mark.end(), line.length());
        if (mark.setting().equals(Setting.ENGINE)
            && NamedSubjects.valueOf(mark, line).isPresent()
            && !LIBRARY.matcher(line).find()
            && version.lookingAt()) {
          versions
              .computeIfAbsent(String.valueOf(mark.value()), key -> new ArrayList<>())
              .add(new Settings.Entry(version.group("number"), Basis.PROSE, origin, null));
        }
        NamedSubjects.valueOf(mark, line)
            .ifPresent(
                value ->
                    mentions
                        .computeIfAbsent(mark.setting(), key -> new ArrayList<>())
                        .add(new Settings.Entry(value, Basis.PROSE, origin, null)));
      }
    }
    addProcessors(mentions, lines, source);
    if (!mentions.containsKey(Setting.ENGINE)) {
      addLinkedEngines(mentions, lines, source);
    }
    // The engine that a note starts outranks those that it mentions in passing.
    List<Line> printed =
        IntStream.range(0, lines.size()).mapToObj(i -> new Line(i + 1, lines.get(i))).toList();
    List<Settings.Entry> started =
        Script.commands(source, printed).stream()
            .flatMap(command -> command.settings().entry(Setting.ENGINE).stream())
            .toList();
    List<Settings.Entry> named = mentions.getOrDefault(Setting.ENGINE, List.of());
    long others =
        named.stream()
            .filter(entry -> started.stream().noneMatch(each -> each.value().equals(entry.value())))
            .count();
    if (!started.isEmpty() && others * 3 <= named.size()) {
      mentions.put(Setting.ENGINE, started);
    }
    // One engine lists another among its dependencies.
    List<Settings.Entry> engines = mentions.getOrDefault(Setting.ENGINE, List.of());
    versions.forEach(
        (engine, stated) -> {
          if (engines.stream().filter(one -> engine.equals(one.value())).count() * 2
              > engines.size()) {
            mentions.put(Setting.ENGINE_VERSION, stated);
          }
        });
    return mentions.isEmpty()
        ? Optional.empty()
        : Optional.of(new Overview(source.origin(0), mentions, remarks(lines), new BitSet()));
  }

  private static void addProcessors(
      Map<String, List<Settings.Entry>> mentions, List<String> lines, Source source) {
    List<Settings.Entry> processors = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      for (NameMarks.Mark mark : NameValues.processorsIn(NamedSubjects.searched(lines.get(i)))) {
        processors.add(
            new Settings.Entry(
                String.valueOf(mark.value()), Basis.PROSE, source.origin(i + 1), null));
      }
    }
    if (processors.isEmpty()) {
      return;
    }
    List<Settings.Entry> gpus = mentions.getOrDefault(Setting.HARDWARE, List.of());
    List<Settings.Entry> chips =
        gpus.stream().filter(entry -> NameValues.isProcessor(entry.value().toString())).toList();
    mentions.put(Overview.PROCESSOR, Stream.concat(processors.stream(), chips.stream()).toList());
    if (NamedSubjects.isProcessorAMachine(
        gpus.stream().map(entry -> entry.value().toString()).toList(), lines)) {
      mentions.put(Setting.HARDWARE, Stream.concat(gpus.stream(), processors.stream()).toList());
    }
  }

  /** A report that names no engine is about the one whose pull requests and issues it links. */
  private static void addLinkedEngines(
      Map<String, List<Settings.Entry>> mentions, List<String> lines, Source source) {
    for (int i = 0; i < lines.size(); i++) {
      for (Matcher link = REPOSITORY.matcher(lines.get(i)); link.find(); ) {
        mentions
            .computeIfAbsent(Setting.ENGINE, key -> new ArrayList<>())
            .add(
                new Settings.Entry(
                    Engines.of(link.group(1)), Basis.PROSE, source.origin(i + 1), null));
      }
    }
  }

  private static Set<Integer> remarks(List<String> lines) {
    Set<Integer> remarks = new HashSet<>();
    boolean setup = false;
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i);
      setup = line.startsWith("#") ? SETUP.matcher(line).find() : setup;
      if (!setup
          && (line.startsWith("#") || SENTENCE.matcher(line).lookingAt())
          && !SETUP.matcher(line).find()) {
        remarks.add(i + 1);
      }
    }
    return remarks;
  }

  private static boolean isAmongKernels(List<String> lines, int at) {
    return lines.subList(Math.max(0, at - 2), Math.min(lines.size(), at + 3)).stream()
        .anyMatch(Engines::isKernel);
  }
}
