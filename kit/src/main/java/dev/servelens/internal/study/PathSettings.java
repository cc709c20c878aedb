package dev.servelens.internal.study;

import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Setting;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Settings spelt in a path, as in {@code b512-np32/c8-r2.json}. A deeper name wins. */
public final class PathSettings {
  private static final Map<String, String> SETTINGS = new HashMap<>();

  static {
    spell(Setting.CONCURRENCY, "c cc con conc concurrency maxconcurrency users clients 并发");
    spell(Setting.REQUEST_RATE, "rps qps rate requestrate");
    spell(Setting.NUM_PROMPTS, "prompts numprompts");
    spell(Setting.INPUT_LEN, "isl in input inputlen randominputlen");
    spell(Setting.OUTPUT_LEN, "osl out output outputlen randomoutputlen");
    spell(Setting.DEPTH, "depth");
    spell(Setting.MAX_NUM_SEQS, "np slots seqs mns maxseqs maxnumseqs maxrunningrequests");
    spell(
        Setting.MAX_NUM_BATCHED_TOKENS,
        "b bt mbt mnbt budget tokenbudget batchedtokens maxbatchedtokens maxnumbatchedtokens chunkedprefillsize");
    spell(Setting.GPU_MEMORY_UTILIZATION, "gmu gpumemoryutilization memfractionstatic");
    spell(Setting.MAX_MODEL_LEN, "maxmodellen");
    spell(Setting.BLOCK_SIZE, "blocksize pagesize");
    spell(Setting.NUM_SCHEDULER_STEPS, "schedulersteps numschedulersteps");
    spell(Setting.SPEC_TOKENS, "spectokens numspeculativetokens");
    spell(Setting.TP, "tp tensorparallelsize");
    spell(Setting.PP, "pp");
    spell(Setting.DP, "dp");
    spell(Setting.EP, "ep");
    spell(Setting.GPUS, "gpus");
  }

  private static final int MOST_WORDS = 4;
  private static final Pattern TOKEN = Pattern.compile("\\p{L}++|\\d{1,9}+(?:\\.\\d{1,3}+)?+");
  private static final Pattern SWITCH =
      Pattern.compile(
          "(?<no>(?:no|disable|without)[-_]?)?(?:enable[-_])?(?<name>prefix[-_]?cach(?:e|ing)|chunked[-_]?prefill)(?:[-_=](?<state>on|off|true|false)(?![a-z]))?");
  private static final Pattern LLAMA_PAIR =
      Pattern.compile("(?<![a-z0-9])(?:b\\d{1,6}[-_](?:np|ub)\\d|(?:np|ub)\\d{1,6}[-_]b\\d)");

  private PathSettings() {}

  public static Settings of(String path, Origin origin) {
    Settings.Builder settings = Settings.builder();
    for (String segment : path.toLowerCase(Locale.ROOT).split("/", -1)) {
      numbers(segment).forEach((name, value) -> settings.put(name, value, Basis.PATH, origin));
      switches(segment).forEach((name, value) -> settings.put(name, value, Basis.PATH, origin));
    }
    return settings.build();
  }

  private static void spell(String setting, String spellings) {
    for (String spelling : spellings.split(" ", -1)) {
      SETTINGS.put(spelling, setting);
    }
  }

  private static Map<String, Double> numbers(String segment) {
    List<MatchResult> tokens = TOKEN.matcher(segment).results().toList();
    Map<String, Double> found = new LinkedHashMap<>();
    for (int i = 0; i < tokens.size(); i++) {
      MatchResult token = tokens.get(i);
      if (!Character.isDigit(token.group().charAt(0))) {
        continue;
      }
      boolean touched = i + 1 < tokens.size() && tokens.get(i + 1).start() == token.end();
      String suffix = touched ? tokens.get(i + 1).group() : "";
      double value = Double.parseDouble(token.group()) * (suffix.equals("k") ? 1024 : 1);
      String spelling =
          switch (suffix) {
            case "", "k" -> spellingBefore(tokens, i);
            case "qps", "rps", "users", "并发" -> suffix;
            default -> "";
          };
      String setting = SETTINGS.get(spelling);
      if (setting != null && isLikely(spelling, setting, value, segment)) {
        found.put(setting, value);
      }
    }
    return found;
  }

  /** The longest known spelling that ends before the number and begins a word. */
  private static String spellingBefore(List<MatchResult> tokens, int number) {
    String longest = "";
    String joined = "";
    for (int i = number - 1; i >= Math.max(0, number - MOST_WORDS); i--) {
      MatchResult word = tokens.get(i);
      joined = word.group() + joined;
      boolean begins = i == 0 || tokens.get(i - 1).end() < word.start();
      // A short spelling must touch its number: "out-2" is a second output, "out128" a length.
      boolean brief =
          joined.length() == 1 || Set.of("in", "out", "input", "output").contains(joined);
      boolean touches = word.end() == tokens.get(number).start();
      if (SETTINGS.containsKey(joined) && begins && (touches || !brief)) {
        longest = joined;
      }
    }
    return longest;
  }

  /**
   * Short spellings have other meanings too: a build number, a batch, a prompt count, a context.
   */
  private static boolean isLikely(String spelling, String setting, double value, String segment) {
    boolean fractional =
        setting.equals(Setting.REQUEST_RATE) || setting.equals(Setting.GPU_MEMORY_UTILIZATION);
    boolean mayBeZero = setting.equals(Setting.DEPTH) || setting.equals(Setting.SPEC_TOKENS);
    if ((value == 0 && !mayBeZero) || (!fractional && value != Math.rint(value))) {
      return false;
    }
    return switch (spelling) {
      case "b" -> LLAMA_PAIR.matcher(segment).find() || (value >= 256 && value % 256 == 0);
      case "np" -> LLAMA_PAIR.matcher(segment).find();
      case "c" -> value <= 1024;
      case "in", "out", "input", "output" -> value >= 16;
      case "pp" -> value <= 16;
      case "gmu", "gpumemoryutilization", "memfractionstatic" -> value <= 1;
      default -> true;
    };
  }

  /** A bare {@code prefix-caching} may name the question, not the answer, and says nothing. */
  private static Map<String, Boolean> switches(String segment) {
    Map<String, Boolean> found = new LinkedHashMap<>();
    Matcher matcher = SWITCH.matcher(segment);
    while (matcher.find()) {
      String state = matcher.group("state");
      boolean negated = matcher.group("no") != null;
      if (negated || state != null) {
        boolean on = state == null || state.equals("on") || state.equals("true");
        found.put(
            matcher.group("name").startsWith("p")
                ? Setting.PREFIX_CACHING
                : Setting.CHUNKED_PREFILL,
            on != negated);
      }
    }
    return found;
  }
}
