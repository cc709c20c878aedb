package dev.servelens.internal.read.terminal;

import dev.servelens.internal.read.launch.CommandLines;
import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.BenchRun;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.source.Line;
import dev.servelens.internal.vocabulary.Engines;
import dev.servelens.internal.vocabulary.Secrets;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Values;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A command that starts a server or a benchmark.
 *
 * @param text with the lines that continue it
 */
public record Typed(int line, int lastLine, String text) {
  /** Those of the named groups load the model themselves. */
  private static final Pattern BENCHMARK =
      Pattern.compile(
          "(?:(?<vllm>bench (?:throughput|latency)|benchmark_(?:throughput|latency)\\.py)"
              + "|(?<sglang>bench_(?:one_batch|offline_throughput|latency)(?:\\.py)?)"
              + "|(?<llama>llama-(?:batched-bench|sweep-bench|bench|cli|completion)(?:\\.exe)?|[/\\\\]main(?:\\.exe)?)"
              + "|bench serve|bench(?:mark)?_serving\\w{0,20}+(?:\\.py)?|bench_one_batch_server|bench\\w{0,40}+\\.py|llama-benchy|mlx_v?lm[. ]\\w++|ollama run \\S++"
              + "|evalscope perf|(?:genai-|ai)perf profile|guidellm(?: benchmark)?(?: run)?|trtllm-bench|locust|ais_bench|genai-bench benchmark|[/\\\\](?:llama-)?(?:speculative|lookahead|lookup)(?:-simple)?|profile_\\w{1,30}+\\.py(?: [^\\s-]\\S*+){0,2}+)"
              + "\\s++(?=-|\\\\)");

  private static final Pattern HINT =
      Pattern.compile("^--[a-z]| -{1,2}[a-z]|\\\\\\s*+$|[ -]serve ");
  private static final Pattern GOES_ON = Pattern.compile("[\\\\^]\\s*+$");
  private static final Pattern AWAITS_MODEL = Pattern.compile(" --model(?:-path)?\\s*+$");
  private static final Pattern FLAG = Pattern.compile("\\s*+--\\p{L}");
  private static final Pattern PROMPT =
      Pattern.compile("arg\\.(?:p|f|o|.*(?:prompt|message).*|save_.*|profile)");
  private static final int LONGEST = 20_000;

  /** The command that may begin on this line. */
  static Optional<Typed> at(Line line) {
    return HINT.matcher(line.text()).find()
        ? Optional.of(new Typed(line.number(), line.number(), line.text()))
        : Optional.empty();
  }

  /** This command with the next line, if that continues it. */
  public Optional<Typed> continued(Line next) {
    if (next.number() != lastLine + 1
        || text.length() >= LONGEST
        || next.text().startsWith("```")) {
      return Optional.empty();
    }
    boolean wrapped =
        (text.contains("'{")
                && text.lastIndexOf("'{") == text.lastIndexOf('\'')
                && !next.text().isBlank())
            || AWAITS_MODEL.matcher(text).find();
    return wrapped || GOES_ON.matcher(text).find() || FLAG.matcher(next.text()).lookingAt()
        ? Optional.of(new Typed(line, next.number(), text + (wrapped ? " " : "\n") + next.text()))
        : Optional.empty();
  }

  /** The settings of the server that it starts. */
  Optional<Settings> server(Origin file) {
    return CommandLines.parse(text, Basis.PROSE, file.atLine(line)).or(() -> bareFlags(file));
  }

  /** People list a server's flags without its command, too. */
  private Optional<Settings> bareFlags(Origin file) {
    return Optional.of(text)
        .filter(any -> FLAG.matcher(text).lookingAt() && !text.endsWith(":"))
        .map(flags -> CommandLines.flags(null, flags, Basis.PROSE, file.atLine(line)))
        .filter(
            flags ->
                flags.names().stream()
                    .anyMatch(
                        name ->
                            Setting.isCanonical(name)
                                && Setting.isOfServer(name)
                                && !Setting.isTextual(name)))
        .filter(
            flags ->
                flags.only(Setting.Part.WORKLOAD).isEmpty() && !flags.has(Setting.NUM_PROMPTS));
  }

  /** The flags of the benchmark that it starts. */
  Settings asked(Origin file) {
    Matcher tool = BENCHMARK.matcher(text);
    return tool.find() ? flagsAfter(tool, null, file) : Settings.EMPTY;
  }

  private Settings flagsAfter(Matcher tool, @Nullable String engine, Origin file) {
    return CommandLines.flags(engine, text.substring(tool.end()), Basis.PROSE, file.atLine(line));
  }

  /** Whether it stands behind a {@code #}, which is a comment's mark as well as root's prompt. */
  boolean isCommented() {
    return text.stripLeading().startsWith("#");
  }

  boolean isBenchmark() {
    return BENCHMARK.matcher(text).find();
  }

  /** What a benchmark that runs its own engine sets there. A list of values is a sweep. */
  Settings engine(Origin file) {
    Matcher tool = BENCHMARK.matcher(text);
    if (!tool.find()) {
      return Settings.EMPTY;
    }
    String engine =
        tool.group("vllm") != null
            ? Engines.VLLM
            : tool.group("sglang") != null
                ? Engines.SGLANG
                : tool.group("llama") != null ? Engines.LLAMA_CPP : null;
    Settings all = engine == null ? Settings.EMPTY : flagsAfter(tool, engine, file);
    return all.only(
        name ->
            Setting.isCanonical(name)
                && Setting.isOfServer(name)
                && all.entry(name).filter(entry -> entry.basis() != Basis.INFERRED).isPresent()
                && !all.text(name).orElse("").contains(","));
  }

  /**
   * A benchmark's flags and variables that may change a result, less what the run itself states.
   */
  List<String> flags(BenchRun run) {
    Matcher tool = BENCHMARK.matcher(text);
    if (!tool.find()) {
      return List.of();
    }
    Settings flags = flagsAfter(tool, null, run.origin());
    Set<String> stated =
        run.settings().values().values().stream().map(Values::text).collect(Collectors.toSet());
    Stream<String> variables =
        Arrays.stream(text.substring(0, tool.start()).split("\\s++"))
            .filter(word -> word.matches("[A-Z][A-Z\\d_]++=.++"))
            .map(Secrets::mask);
    return Stream.concat(
            variables,
            flags.names().stream()
                .filter(
                    name -> Setting.partOf(name) != Setting.Part.TRIVIA || name.equals("arg.port"))
                .filter(name -> !PROMPT.matcher(name).matches())
                .filter(
                    name ->
                        flags.flag(name).isPresent()
                            || !stated.contains(flags.text(name).orElse("")))
                .map(name -> flags.only(name::equals).toString()))
        .toList();
  }
}
