package dev.servelens.internal.vocabulary;

import java.util.Optional;
import java.util.regex.Pattern;

/** Which values a setting can have, for telling {@code PP8} from {@code PP4096}. */
public final class SettingValues {

  private static final String AT_SIGN = "at";
  private static final int MOST_USERS_UNNAMED = 128;
  private static final String SHORT_BUDGET = "b";
  private static final String PROMPT_OR_PIPELINE = "pp_or_input_len";
  private static final int MOST_RANKS = 64;
  private static final int MOST_STAGES = 16;

  private static final Pattern PARALLELISM = Pattern.compile("(?i),? [TPDE]P ?=? ?\\d{1,3}\\b.*+");

  private static final Pattern MANNER =
      Pattern.compile("(?<=[^ ]) ++(?:(?:via|with|using) ++`?)?--[a-z].*+");
  private static final Pattern PLACEHOLDER =
      Pattern.compile("\\$|^<|^\\{\\{|%[A-Za-z_]\\w++%|^\\.{3,}+$");

  private SettingValues() {}

  /** Whether it stands for a value that a shell or the reader is to fill in. */
  public static boolean isPlaceholder(String text) {
    return PLACEHOLDER.matcher(text).find();
  }

  /** The setting behind a short name that has two uses; {@code b9010} is a build, not a budget. */
  public static String meant(String name, double value) {
    return switch (name) {
      case PROMPT_OR_PIPELINE -> value <= MOST_STAGES ? Setting.PP : Setting.INPUT_LEN;
      case AT_SIGN -> value <= MOST_USERS_UNNAMED ? Setting.CONCURRENCY : Setting.CONTEXT;
      case SHORT_BUDGET -> value % 256 == 0 ? Setting.MAX_NUM_BATCHED_TOKENS : "";
      default -> name;
    };
  }

  public static boolean isSwitch(String name) {
    return name.equals(Setting.PREFIX_CACHING) || name.equals(Setting.CHUNKED_PREFILL);
  }

  public static boolean isPlausible(String name, double value) {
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
  public static Optional<String> named(String name, String words) {
    if (name.equals(Setting.ENGINE)) {
      return Optional.of(words.split("[ ,;(/+]", 2)[0]).filter(Engines::isKnown).map(Engines::of);
    }
    if (name.equals(Setting.HARDWARE) && PARALLELISM.matcher(words).find()) {
      return named(name, PARALLELISM.matcher(words).replaceFirst(""));
    }
    if (name.equals(Setting.MODEL) && MANNER.matcher(words).find()) {
      return named(name, withoutFlags(words));
    }
    long blanks = words.chars().filter(c -> c == ' ').count();
    boolean numbered = words.chars().anyMatch(Character::isDigit);
    boolean fits = blanks == 0 || (numbered && blanks <= 5 && !name.equals(Setting.WORKLOAD));
    boolean path = name.equals(Setting.WORKLOAD) && words.contains("/");
    boolean draft = name.equals(Setting.MODEL) && blanks == 0 && NameValues.isDraft(words);
    return Optional.of(words)
        .filter(any -> fits && !path && !draft && !words.isEmpty() && !isPlaceholder(words));
  }

  /** A model's name without the flags after it, as in "org/name via --quantization fp8". */
  public static String withoutFlags(String words) {
    return MANNER.matcher(words).replaceFirst("");
  }

  /** A number under a decimal scale; in a setting K and M are powers of two. */
  public static double scaled(double number, double scale) {
    return scale == 1
        ? number
        : Math.rint(number * (scale == 1e3 ? 1 << 10 : scale == 1e6 ? 1 << 20 : scale));
  }

  /** What a setting's value counts. */
  public static Dimension dimensionOf(String name) {
    return switch (name) {
      case Setting.REQUEST_RATE -> Dimension.REQUEST_RATE;
      case Setting.CONCURRENCY, Setting.NUM_PROMPTS -> Dimension.REQUESTS;
      default -> Dimension.TOKENS;
    };
  }
}
