package dev.servelens.internal.read.worklog.grammar;

import dev.servelens.internal.vocabulary.Dimension;
import dev.servelens.internal.vocabulary.Meaning;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Sense;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Rewrites the shorthands for settings into the forms that {@link Mentions} reads. */
final class SettingPhrases {
  private static final int SHORTEST_PROMPT = 128;
  private static final int MOST_SEQUENCES = 256;
  private static final int LEAST_BATCH_OF_TOKENS = 64;
  private static final Set<Sense> BEFORE_VALUE =
      EnumSet.of(Sense.EQUALS, Sense.COLON, Sense.FILLER, Sense.OF, Sense.OPEN);
  private static final Set<String> OF_PROMPTS = Set.of("prompt", "prefill", "input", "输", "预");

  private final Pieces in;
  private final String parallel;
  private final List<Token> out = new ArrayList<>();

  private SettingPhrases(List<Token> tokens, String parallel) {
    this.in = new Pieces(tokens);
    this.parallel = parallel;
  }

  /** {@code parallel} is the setting that the document means by that word; empty if unknown. */
  static List<Token> rewritten(List<Token> tokens, String parallel) {
    SettingPhrases phrases = new SettingPhrases(tokens, parallel);
    for (int at = 0; at < tokens.size(); ) {
      at = phrases.take(at);
    }
    return phrases.out;
  }

  /** Passes on the phrase that begins here, and returns the index after it. */
  private int take(int at) {
    Token token = in.token(at);
    int value = in.skip(at + 1, 1, BEFORE_VALUE);
    int pair = lengthNames(at);
    if (pair > at || isBarePair(at)) {
      int second = afterCount(pair) + 1;
      length(pair, Setting.INPUT_LEN);
      out.add(in.token(second - 1).meaning(Sense.COMMA, ""));
      length(second, Setting.OUTPUT_LEN);
      return afterCount(second);
    }
    if (opensPrompt(at)) {
      length(at, Setting.INPUT_LEN);
      return afterCount(at);
    }
    if (isPromptMark(at) || isPromptOfDecode(at)) {
      length(at + 1, Setting.INPUT_LEN);
      return afterCount(at + 1);
    }
    if (isPhaseLength(at)) {
      out.add(token);
      length(
          at + 2,
          in.value(at, Sense.TOPIC).contains("input") ? Setting.INPUT_LEN : Setting.OUTPUT_LEN);
      return afterCount(at + 2) + 2;
    }
    if (token.text().equals("single")
        && token.senses().isEmpty()
        && (in.endsClause(at + 1) || in.is(at + 1, Sense.SLASH))) {
      out.add(token.meaning(Sense.FIXED, Setting.CONCURRENCY + "=1"));
    } else if (!parallel.isEmpty() && isParallel(token) && in.is(value, Token.Type.NUMBER)) {
      out.add(token.meaning(Sense.SETTING, parallel));
    } else {
      out.add(
          isSequences(token, value) ? token.meaning(Sense.SETTING, Setting.CONCURRENCY) : token);
    }
    return at + 1;
  }

  private void length(int number, String setting) {
    Token count = in.token(number);
    out.add(
        new Token(
            Token.Type.WORD,
            setting,
            count.start(),
            count.start(),
            false,
            Map.of(Sense.SETTING, setting)));
    for (int at = number; at < afterCount(number); at++) {
      out.add(in.token(at).apart());
    }
  }

  private int afterCount(int number) {
    return in.is(number + 1, Sense.SCALE) ? number + 2 : number + 1;
  }

  private boolean isThousands(int number) {
    return in.is(number, Token.Type.NUMBER) && in.value(number + 1, Sense.SCALE).equals("1000");
  }

  private boolean isPair(int at) {
    int after = afterCount(afterCount(at) + 1);
    return in.is(at, Token.Type.NUMBER)
        && (in.is(afterCount(at), Sense.SLASH)
            || (in.is(afterCount(at), Sense.DASH) && isThousands(at) && in.touches(afterCount(at))))
        && in.is(afterCount(at) + 1, Token.Type.NUMBER)
        && !in.is(after, Sense.SLASH)
        && (!in.is(after, Sense.UNIT) || in.isUnit(after, Dimension.TOKENS));
  }

  /** The index of the numbers of "ISL/OSL 1024/128"; else the same index. */
  private int lengthNames(int at) {
    boolean named =
        namesLength(at, Setting.INPUT_LEN)
            && in.is(at + 1, Sense.SLASH)
            && namesLength(at + 2, Setting.OUTPUT_LEN);
    int value = in.skip(at + 3, 1, BEFORE_VALUE);
    return named && isPair(value) ? value : at;
  }

  private boolean namesLength(int at, String setting) {
    return (in.value(at, Sense.SETTING).equals(setting)
        || in.value(at, Sense.PREFIX).equals(setting));
  }

  /** "8k/1k" by itself is a workload. */
  private boolean isBarePair(int at) {
    boolean free =
        in.endsClause(at - 1)
            || in.is(at - 1, Sense.OPEN)
            || in.is(at - 1, Sense.PREPOSITION)
            || in.unknownWords(at - 1) > 0;
    return free
        && isPair(at)
        && isThousands(at)
        && isThousands(at + 3)
        && in.number(at + 3) <= Math.min(in.number(at), 2)
        && !in.is(at + 5, Sense.SUFFIX);
  }

  /** "32K prefill", "8K prompt tok/s", "25k-token prompt" and "4K/tg128". */
  private boolean opensPrompt(int at) {
    if (!isThousands(at) || in.token(at).joined() || !in.token(at).text().matches("\\d{1,3}")) {
      return false;
    }
    if (in.is(at + 2, Sense.SLASH)) {
      return in.value(at + 3, Sense.PREFIX).equals(Setting.OUTPUT_LEN);
    }
    int word = in.unknownWords(at + 2) == 1 ? at + 3 : at + 2;
    boolean leads =
        in.endsClause(at - 1) || in.is(at - 1, Sense.OPEN) || in.is(at - 1, Sense.PLACE);
    return leads
        && in.is(word, Sense.TOPIC)
        && OF_PROMPTS.contains(in.token(word).text())
        && (!in.is(word, Sense.SUFFIX) || in.isUnit(word + 1, Dimension.SPEED));
  }

  /** {@code p512} and {@code p4K}, which no percentile is. */
  private boolean isPromptMark(int at) {
    return in.token(at).text().equals("p")
        && in.token(at).senses().isEmpty()
        && !in.token(at).joined()
        && in.touches(at + 1)
        && (isThousands(at + 1) || in.number(at + 1) % SHORTEST_PROMPT == 0)
        && in.number(at + 1) > 0;
  }

  /** In "decode, pp8192" the prompt is only the workload of the decode. */
  private boolean isPromptOfDecode(int at) {
    return in.token(at).text().equals("pp")
        && in.touches(at + 1)
        && in.number(at + 1) >= SHORTEST_PROMPT
        && in.value(0, Sense.TOPIC).startsWith(Metric.OUTPUT_TPS.name())
        && IntStream.range(at + 1, in.size()).noneMatch(later -> in.is(later, Sense.UNIT));
  }

  /** "Prefill (256 tokens)" and "generation (128 tokens)". */
  private boolean isPhaseLength(int at) {
    String topic = in.value(at, Sense.TOPIC);
    return (topic.equals(Metric.INPUT_TPS.name()) || topic.equals("output_tps user_output_tps"))
        && in.is(at + 1, Sense.OPEN)
        && in.is(at + 2, Token.Type.NUMBER)
        && in.isUnit(afterCount(at + 2), Dimension.TOKENS)
        && in.is(afterCount(at + 2) + 1, Sense.CLOSE);
  }

  private boolean isParallel(Token token) {
    return token.text().equals("--parallel")
        || (token.text().equals("parallel")
            && token.end() - token.start() == token.text().length());
  }

  /** A small batch is that many requests at once; llama.cpp's, of tokens, is larger. */
  private boolean isSequences(Token token, int value) {
    return token.value(Sense.SETTING).equals(Setting.arg(Meaning.BATCH))
        && in.number(value) <= MOST_SEQUENCES
        && !in.is(value + 1, Sense.SCALE)
        && (in.number(value) < LEAST_BATCH_OF_TOKENS || !parallel.equals(Setting.MAX_NUM_SEQS))
        && IntStream.range(0, in.size())
            .noneMatch(
                at ->
                    in.value(at, Sense.SETTING).equals(Setting.CONCURRENCY)
                        || in.value(at, Sense.PREFIX).equals(Setting.CONCURRENCY));
  }
}
