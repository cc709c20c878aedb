package dev.servelens.internal.kv.predict;

import dev.servelens.internal.record.InputException;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Spelling;
import dev.servelens.internal.vocabulary.Values;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;

/** A setting that the prediction reads. Its code is its name, and with dashes its flag. */
public enum Knob {
  ENGINE(Kind.WORD),
  ENGINE_VERSION(Kind.WORD),
  KV_CACHE_GIB(Kind.AMOUNTS),
  TOKENS(Kind.COUNT),
  NUM_GPU_BLOCKS_OVERRIDE(Kind.COUNT),
  GPU_GIB(Kind.AMOUNT),
  GPU_MEMORY_UTILIZATION(Kind.SHARE),
  WEIGHTS_GIB(Kind.AMOUNT),
  OVERHEAD_GIB(Kind.AMOUNT),
  TP(Kind.COUNT),
  PP(Kind.COUNT),
  DCP(Kind.COUNT),
  DP(Kind.COUNT),
  DP_ATTENTION(Kind.SWITCH),
  KV_CACHE_DTYPE(Kind.WORD),
  MAX_MODEL_LEN(Kind.COUNT),
  MAX_NUM_BATCHED_TOKENS(Kind.COUNT),
  MAX_NUM_SEQS(Kind.COUNT),
  REQUEST_TOKENS(Kind.COUNT),
  BLOCK_SIZE(Kind.COUNT),
  SPEC_TOKENS(Kind.COUNT_OR_ZERO),
  DRAFT_LAYERS(Kind.COUNT_OR_ZERO),
  PREFIX_CACHING(Kind.SWITCH),
  COUNT_RULE(Kind.WORD, "share", "context", "plain"),
  CONCURRENT_BATCHES(Kind.COUNT),
  MAMBA_CACHE_MODE(Kind.WORD, "none", "align", "all"),
  MAMBA_SSM_CACHE_DTYPE(Kind.WORD, "auto", "float32", "float16", "bfloat16"),
  SWA_FULL_TOKENS_RATIO(Kind.SHARE),
  UBATCH(Kind.COUNT),
  KV_UNIFIED(Kind.SWITCH),
  SWA_FULL(Kind.SWITCH);

  private static final double LARGEST_COUNT = Integer.MAX_VALUE;
  private static final double LARGEST_GIB = 1e6;

  /** What values a knob takes. */
  public enum Kind {
    WORD,
    SWITCH,
    COUNT,
    COUNT_OR_ZERO,
    SHARE,
    AMOUNT,
    /** One amount, or one for each pipeline stage with commas between. */
    AMOUNTS
  }

  private final Kind kind;
  private final String choices;

  Knob(Kind kind, String... choices) {
    this.kind = kind;
    this.choices = String.join(" ", choices);
  }

  /** The knob of this name, written with underscores or dashes. */
  public static Knob named(String name) {
    List<String> codes = Stream.of(values()).map(Knob::code).toList();
    int index = codes.indexOf(name.strip().replaceFirst("^--", "").replace('-', '_'));
    if (index < 0) {
      throw new InputException(
          Message.of("kv.option.unknown")
              .with("name", name)
              .with("nearest", Spelling.nearest(name, codes)));
    }
    return values()[index];
  }

  public String code() {
    return name().toLowerCase(Locale.ROOT);
  }

  public String flag() {
    return "--" + code().replace('_', '-');
  }

  public Kind kind() {
    return kind;
  }

  /** The words that it takes; empty when the set is open. */
  public List<String> choices() {
    return choices.isEmpty() ? List.of() : List.of(choices.split(" "));
  }

  boolean accepts(Object given) {
    String text = Values.text(given).strip().toLowerCase(Locale.ROOT);
    Object value = Values.normalise(text);
    double number = value instanceof Number n ? n.doubleValue() : Double.NaN;
    return switch (kind) {
      case WORD -> choices.isEmpty() || choices().contains(text);
      case SWITCH -> value instanceof Boolean;
      case COUNT -> value instanceof Long && number >= 1 && number <= LARGEST_COUNT;
      case COUNT_OR_ZERO -> value instanceof Long && number >= 0 && number <= LARGEST_COUNT;
      case SHARE -> number > 0 && number <= 1;
      case AMOUNT -> isAmount(text);
      case AMOUNTS -> Stream.of(text.split(",", -1)).allMatch(Knob::isAmount);
    };
  }

  /** The value in its one spelling, or a refusal that says what is expected. */
  Object checked(Object given) {
    String text = Values.text(given).strip();
    if (!accepts(given)) {
      throw new InputException(
          Message.of("kv.option.value")
              .with("flag", flag())
              .with("value", text)
              .with("expected", expected()));
    }
    return kind == Kind.WORD
        ? text.toLowerCase(Locale.ROOT)
        : Objects.requireNonNull(Values.normalise(text));
  }

  private Message expected() {
    return switch (kind) {
      case WORD -> Message.of("kv.expect.word").with("choices", choices());
      case SWITCH -> Message.of("kv.expect.switch");
      case COUNT -> Message.of("kv.expect.count").with("least", 1);
      case COUNT_OR_ZERO -> Message.of("kv.expect.count").with("least", 0);
      case SHARE -> Message.of("kv.expect.share");
      case AMOUNT, AMOUNTS -> Message.of("kv.expect.amount");
    };
  }

  private static boolean isAmount(String text) {
    return Values.normalise(text) instanceof Number n
        && n.doubleValue() >= 0
        && n.doubleValue() <= LARGEST_GIB;
  }
}
