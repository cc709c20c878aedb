package dev.servelens.internal.read.worklog.grammar;

import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Engines;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Vocabulary;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Which values a setting can have, for telling {@code PP8} from {@code PP4096}. */
final class SettingValues {
  /** The one-dash flags of llama.cpp and vLLM whose meaning does not depend on the program. */
  static final Map<String, String> SHORT_FLAGS =
      Map.of(
          "-np", Setting.MAX_NUM_SEQS,
          "-tp", Setting.TP,
          "-p", Setting.INPUT_LEN,
          "-n", Setting.OUTPUT_LEN,
          "-d", Setting.DEPTH);

  private static final String AT_SIGN = "at";
  private static final int MOST_USERS_UNNAMED = 128;
  private static final Map<String, String> CLIENT_FLAGS =
      Map.ofEntries(
          Map.entry("max_concurrency", Setting.CONCURRENCY),
          Map.entry("workers", Setting.CONCURRENCY),
          Map.entry("random_input_len", Setting.INPUT_LEN),
          Map.entry("random_input", Setting.INPUT_LEN),
          Map.entry("isl", Setting.INPUT_LEN),
          Map.entry("prompt_tokens", Setting.INPUT_LEN),
          Map.entry("random_output_len", Setting.OUTPUT_LEN),
          Map.entry("random_output", Setting.OUTPUT_LEN),
          Map.entry("osl", Setting.OUTPUT_LEN),
          Map.entry("max_tokens", Setting.OUTPUT_LEN));
  private static final String SHORT_BUDGET = "b";
  private static final String PROMPT_OR_PIPELINE = "pp_or_input_len";
  private static final int MOST_RANKS = 64;
  private static final int MOST_STAGES = 16;

  private SettingValues() {}

  static Optional<String> ofFlag(String flag) {
    String client = CLIENT_FLAGS.get(Setting.arg(flag).substring(Setting.ARG.length()));
    return client != null ? Optional.of(client) : Vocabulary.flag(flag);
  }

  /** The setting behind a short name that has two uses; {@code b9010} is a build, not a budget. */
  static String meant(String name, double value) {
    return switch (name) {
      case PROMPT_OR_PIPELINE -> value <= MOST_STAGES ? Setting.PP : Setting.INPUT_LEN;
      case AT_SIGN -> value <= MOST_USERS_UNNAMED ? Setting.CONCURRENCY : Claim.CONTEXT;
      case SHORT_BUDGET -> value % 256 == 0 ? Setting.MAX_NUM_BATCHED_TOKENS : "";
      default -> name;
    };
  }

  static boolean isSwitch(String name) {
    return name.equals(Setting.PREFIX_CACHING) || name.equals(Setting.CHUNKED_PREFILL);
  }

  static boolean isPlausible(String name, double value) {
    boolean whole = value == Math.rint(value);
    return switch (name) {
      case "" -> false;
      case Setting.GPU_MEMORY_UTILIZATION -> value > 0 && value <= 1;
      case Setting.REQUEST_RATE -> value > 0;
      case Setting.TP, Setting.PP, Setting.DP -> whole && value >= 1 && value <= MOST_RANKS;
      case Setting.SPEC_TOKENS -> whole && value <= MOST_STAGES;
      case Setting.DEPTH -> whole;
      case Setting.CONCURRENCY -> whole && value >= 1 && value <= 100_000;
      default -> !Setting.isCanonical(name) || (whole && value >= 1);
    };
  }

  /** The value of a setting such as the model, when the words are a name and not a remark. */
  static Optional<String> named(String name, String words) {
    if (name.equals(Setting.ENGINE)) {
      String lower = words.toLowerCase(Locale.ROOT);
      return Stream.of(
              Engines.VLLM, Engines.SGLANG, Engines.LLAMA_CPP, Engines.OLLAMA, Engines.TRTLLM)
          .filter(lower::startsWith)
          .findFirst();
    }
    long blanks = words.chars().filter(c -> c == ' ').count();
    boolean numbered = words.chars().anyMatch(Character::isDigit);
    boolean fits = blanks == 0 || (numbered && blanks <= 5 && !name.equals(Setting.WORKLOAD));
    boolean path = name.equals(Setting.WORKLOAD) && words.contains("/");
    return fits && !path && !words.isEmpty() ? Optional.of(words) : Optional.empty();
  }

  /** A length in K or M, which are powers of two, or in 万. */
  static double scaled(double number, String scale) {
    double factor = Double.parseDouble(scale);
    return Math.rint(number * (factor == 1e3 ? 1 << 10 : factor == 1e6 ? 1 << 20 : factor));
  }

  static Settings of(String name, Object value, Origin origin) {
    return Settings.builder().put(name, value, Basis.PROSE, origin).build();
  }
}
