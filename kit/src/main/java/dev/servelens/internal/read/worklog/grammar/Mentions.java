package dev.servelens.internal.read.worklog.grammar;

import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Dimension;
import dev.servelens.internal.vocabulary.Sense;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.SettingValues;
import dev.servelens.internal.vocabulary.Vocabulary;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Folds the tokens that state settings into {@link Mention}s, so that none is read as a figure. */
final class Mentions {
  private static final Set<Sense> BEFORE_VALUE =
      EnumSet.of(Sense.EQUALS, Sense.COLON, Sense.FILLER, Sense.ABOUT, Sense.OF, Sense.TO);
  private static final Set<Sense> LISTING = EnumSet.of(Sense.COMMA, Sense.AND, Sense.SLASH);
  private static final Set<Sense> SPANNING = EnumSet.of(Sense.DASH, Sense.TO, Sense.ARROW);
  private static final Set<Sense> OWN_NUMBER = EnumSet.of(Sense.EQUALS, Sense.COLON, Sense.BOUND);
  private static final Set<Sense> AFTER_NAME =
      EnumSet.of(Sense.COMMA, Sense.BREAK, Sense.CLOSE, Sense.OPEN, Sense.COLON);
  private static final int LONGEST_LIST = 32;
  private static final int LEAST_CAP = 16_000;

  private final WorklogText page;
  private final Pieces in;
  private final List<Piece> out = new ArrayList<>();

  /** A number with its scale, and the index after it. */
  private record Count(double number, int next) {}

  private Mentions(WorklogText page, List<Token> tokens) {
    this.page = page;
    this.in = new Pieces(tokens);
  }

  static Pieces fold(WorklogText page, List<Token> tokens) {
    Mentions folder = new Mentions(page, tokens);
    for (int at = 0; at < tokens.size(); ) {
      int next = folder.mention(at);
      if (next == at) {
        folder.out.add(tokens.get(next++));
      }
      at = next;
    }
    return new Pieces(folder.out);
  }

  /** Reads the setting that begins here, and returns the index after it; else the same index. */
  private int mention(int at) {
    Token token = in.token(at);
    int next = token.type() == Token.Type.NUMBER ? suffixed(at) : at;
    if (next == at && token.type() == Token.Type.NUMBER) {
      next = context(at);
    }
    if (token.is(Sense.PREFIX) && in.touches(at + 1) && namesRank(at)) {
      return at;
    }
    if (next == at && token.is(Sense.PREFIX) && !isSuffixed(at + 1)) {
      next = prefixed(at);
    }
    if (next == at && token.is(Sense.SETTING) && !endsLongName(at)) {
      next = named(at, token.value(Sense.SETTING));
    }
    if (next == at && token.type() == Token.Type.FLAG) {
      next = flag(at);
    }
    if (next == at && token.is(Sense.SWITCH)) {
      next = switched(at);
    }
    if (next == at
        && token.is(Sense.NAMED)
        && in.endsClause(at - 1)
        && in.is(at + 1, Sense.COLON)) {
      next = titled(at);
    }
    if (next == at && token.is(Sense.NAMED) && in.is(at + 1, Sense.EQUALS) && in.touches(at + 1)) {
      next = assigned(at);
    }
    if (next == at && token.is(Sense.FIXED)) {
      String[] pair = token.value(Sense.FIXED).split("=", 2);
      add(pair[0], List.of(pair[1]), at);
      if (token.is(Sense.PER_REQUEST)) {
        out.add(token);
      }
      return at + 1;
    }
    return next;
  }

  /** {@code c4}, {@code d=16k}, {@code pp512}, {@code TPS@4}. */
  private int prefixed(int at) {
    Token token = in.token(at);
    boolean equals =
        (in.is(at + 1, Sense.EQUALS) || in.is(at + 1, Sense.ABOUT))
            && in.is(at + 1, Token.Type.MARK)
            && !token.is(Sense.METRIC);
    // A test is also written PP-512.
    boolean attached =
        in.touches(at + 1)
            || (token.is(Sense.METRIC)
                && in.is(at + 1, Token.Type.NUMBER)
                && in.token(at + 1).joined());
    Count count = equals || attached ? count(equals ? at + 2 : at + 1) : null;
    boolean inWord = token.joined() && in.touches(at) && !in.isUnit(at - 1, Dimension.RATIO);
    if (count == null || inWord || (in.touches(count.next()) && isStrayLetter(count.next()))) {
      return at;
    }
    String name = SettingValues.meant(token.value(Sense.PREFIX), count.number());
    if (!SettingValues.isPlausible(name, count.number())) {
      return at;
    }
    if (token.is(Sense.METRIC) && !name.equals(Setting.PP)) {
      out.add(
          new Token(
              token.type(),
              token.text(),
              token.start(),
              token.end(),
              false,
              Map.of(Sense.METRIC, token.value(Sense.METRIC))));
    }
    boolean spans =
        in.is(count.next(), Sense.DASH)
            && in.touches(count.next())
            && in.is(count.next() + 1, Token.Type.NUMBER);
    if (equals || spans || token.type() == Token.Type.MARK) {
      return values(at, equals ? at + 2 : at + 1, name);
    }
    add(name, List.of(count.number()), at);
    return count.next();
  }

  /** The {@code BLOCK_SIZE} of {@code VLLM_SPARSE_HEAD_BLOCK_SIZE} is some other knob's. */
  private boolean endsLongName(int at) {
    return IntStream.rangeClosed(at - 2, at)
        .allMatch(part -> in.is(part, Token.Type.WORD) && in.token(part).joined());
  }

  /** In "rank DP1/TP3" the numbers say which process, not how many. */
  private boolean namesRank(int at) {
    int first = at;
    while (at - first < LONGEST_LIST
        && in.is(first - 1, Sense.SLASH)
        && in.is(first - 3, Sense.PREFIX)) {
      first -= 3;
    }
    return in.is(first - 1, Token.Type.WORD) && in.token(first - 1).text().equalsIgnoreCase("rank");
  }

  /** {@code kv_cache_dtype=fp8_e5m2}: the value runs to the next blank or punctuation. */
  private int assigned(int at) {
    // A "mooncake_workload" is one dataset's option, which is printed whichever was chosen.
    if (in.value(at, Sense.NAMED).equals(Setting.WORKLOAD) && in.token(at).joined()) {
      return at;
    }
    if (opensQuote(at + 2) || (at + 2 < in.size() && page.at(in.token(at + 2).start()) == '"')) {
      return quoted(at);
    }
    int end = at + 2;
    while (end < in.size()
        && end - at < LONGEST_LIST
        && (in.touches(end) || in.continuesWord(end))
        && !in.isAny(end, AFTER_NAME)
        && !in.token(end).isChinese()) {
      end++;
    }
    if (end == at + 2) {
      return at;
    }
    String value = page.quote(new Stretch(in.token(at + 2).start(), in.token(end - 1).end()));
    String name = in.value(at, Sense.NAMED);
    Optional<String> named =
        in.is(at + 2, Token.Type.NUMBER)
            ? Optional.empty()
            : SettingValues.named(name, value.replaceAll("[.`]{1,4}$", ""));
    named.ifPresent(text -> add(name, List.of(text), at));
    return named.isPresent() ? end : at;
  }

  /** The 50 of "@50 users" belongs to the word after it. */
  private boolean isSuffixed(int number) {
    Count count = count(number);
    return in.is(number - 1, Token.Type.MARK) && count != null && in.is(count.next(), Sense.SUFFIX);
  }

  /** "At 32K" and "32K 下" give a length without saying whether of the prompt or of the limit. */
  private int context(int at) {
    Count count = count(at);
    if (count == null || count.next() == at + 1 || in.token(at).joined()) {
      return at;
    }
    boolean ofSpeed =
        in.isUnit(at - 2, Dimension.SPEED)
            && in.isUnit(count.next(), Dimension.TOKENS)
            && in.endsClause(count.next() + 1);
    if (in.is(count.next(), Sense.UNIT) && !ofSpeed) {
      return at;
    }
    boolean placed =
        in.is(at - 1, Sense.PLACE)
            || (in.is(count.next(), Sense.PLACE) && in.token(count.next()).isChinese());
    if (!placed) {
      return at;
    }
    add(Claim.CONTEXT, List.of(count.number()), at);
    return ofSpeed ? count.next() + 1 : count.next();
  }

  /** The x of {@code b12x}, but not that of {@code TP2xPP4}. */
  private boolean isStrayLetter(int at) {
    return in.token(at).joined() && !in.is(at, Sense.PREFIX) && !in.is(at + 1, Sense.PREFIX);
  }

  /** {@code max_num_seqs=8}, "concurrency of 4", 并发≤120. */
  private int named(int at, String name) {
    int value = in.skip(at + 1, 1, BEFORE_VALUE);
    if (name.equals(Setting.REQUEST_RATE)
        && in.is(value, Token.Type.WORD)
        && in.token(value).text().equals("inf")) {
      add(name, List.of(Double.POSITIVE_INFINITY), at);
      return value + 1;
    }
    if (in.is(value, Sense.FROM) || in.is(value, Sense.BOUND) || in.is(value, Sense.CHANGE_BY)) {
      int first = in.skip(value + 1, 1, BEFORE_VALUE);
      int mark = out.size();
      int next = values(at, first, name);
      if (next > at && in.is(value, Sense.BOUND)) {
        out.set(mark, new Mention(name, List.of(), false));
      }
      return next;
    }
    return values(at, value, name);
  }

  private int values(int at, int first, String name) {
    List<Object> values = new ArrayList<>();
    int next = first;
    for (Count count = count(first); count != null && values.size() < LONGEST_LIST; ) {
      boolean percent =
          name.equals(Setting.GPU_MEMORY_UTILIZATION)
              && in.isUnit(count.next(), Dimension.PERCENT)
              && !in.is(at, Sense.TOPIC)
              && !in.is(at, Sense.METRIC);
      double number = percent ? count.number() / 100 : count.number();
      int word = in.is(count.next(), Sense.DASH) ? count.next() + 2 : count.next();
      boolean foreign = !values.isEmpty() && in.is(word, Sense.SUFFIX);
      if (foreign
          || !SettingValues.isPlausible(name, number)
          || !(percent || isBare(count, name))) {
        break;
      }
      values.add(number);
      next = percent || isOwnUnit(count.next(), name) ? count.next() + 1 : count.next();
      Count other = in.isAny(next, SPANNING) ? count(next + 1) : null;
      if (other != null && isBare(other, name)) {
        boolean change = in.is(next, Sense.ARROW) || in.is(first - 1, Sense.FROM);
        add(name, change ? List.of(number, other.number()) : List.of(), at, change);
        return other.next();
      }
      count = in.isAny(next, LISTING) ? count(in.skip(next, 1, LISTING)) : null;
    }
    if (values.isEmpty()) {
      return at;
    }
    add(name, isCap(at, name, values) ? List.of() : values, at);
    return next;
  }

  /** So many "max tokens" only keep an answer from being cut off. */
  private boolean isCap(int at, String name, List<Object> values) {
    return name.equals(Setting.OUTPUT_LEN)
        && in.token(at).text().contains("max")
        && values.stream().allMatch(tokens -> (Double) tokens >= LEAST_CAP);
  }

  private boolean isBare(Count count, String name) {
    int at = count.next();
    boolean label = in.is(at, Sense.METRIC) || in.is(at, Sense.PREFIX) || in.is(at, Sense.SETTING);
    boolean leadsOn = label && in.is(in.skip(at + 1, 1, BEFORE_VALUE), Token.Type.NUMBER);
    boolean compound =
        in.token(at - 1).joined() && in.isUnit(at, Dimension.FOREIGN) && !in.touches(at);
    return !in.is(at, Sense.UNIT) || isOwnUnit(at, name) || leadsOn || compound;
  }

  private boolean isOwnUnit(int at, String name) {
    return !in.is(at, Sense.METRIC) && in.isUnit(at, SettingValues.dimensionOf(name));
  }

  /** "4 workers", "8K in", 40并发, "1, 4 and 8 users". */
  private int suffixed(int at) {
    List<Object> values = new ArrayList<>();
    Count count = in.token(at).joined() ? null : count(at);
    int word = at;
    while (count != null && values.size() < LONGEST_LIST) {
      values.add(count.number());
      word = count.next();
      boolean listed = in.isAny(word, LISTING) || in.is(word, Sense.DASH);
      count = listed ? count(in.skip(word + 1, 1, LISTING)) : null;
    }
    if (!in.is(word, Sense.SUFFIX) && in.is(word + 1, Sense.SUFFIX) && isClassifier(word)) {
      word++;
    }
    String name = in.value(word, Sense.SUFFIX);
    if (values.isEmpty()
        || name.isEmpty()
        || (values.size() > 1 && followsLabel(at))
        || !values.stream().allMatch(value -> SettingValues.isPlausible(name, (Double) value))
        || !endsSuffix(at, word)) {
      return at;
    }
    add(name, values, at);
    return word + 1;
  }

  private boolean followsLabel(int at) {
    int before = in.skip(at - 1, -1, BEFORE_VALUE);
    return in.is(before, Sense.METRIC) || in.is(before, Sense.UNIT) || in.is(before, Sense.STAT);
  }

  private boolean isClassifier(int at) {
    return in.isUnit(at, Dimension.TOKENS) || (in.is(at, Sense.UNIT) && in.token(at).isChinese());
  }

  private boolean endsSuffix(int number, int word) {
    int after = word + 1;
    boolean timed =
        (in.is(after, Sense.IN) || in.is(after, Sense.SLASH))
            && in.isUnit(in.skip(after + 1, 1, BEFORE_VALUE) + 1, Dimension.TIME);
    boolean share = in.is(number - 1, Sense.SLASH) && in.is(number - 2, Token.Type.NUMBER);
    if (in.is(word, Sense.METRIC) && (timed || share)) {
      return false;
    }
    if (in.is(word, Sense.PREPOSITION)) {
      // "8K in / 128 out", but not "512 in the log".
      return in.endsClause(after)
          || in.is(after, Token.Type.MARK)
          || (in.is(after, Token.Type.NUMBER) && in.is(after + 1, Sense.SUFFIX));
    }
    boolean ownValue =
        in.is(word, Sense.SETTING)
            && (followsLabel(number) || in.is(number - 1, Sense.SETTING))
            && in.is(in.skip(after, 1, OWN_NUMBER), Token.Type.NUMBER);
    // In "length 2048 concurrency 16" the name has its own value, which ends the phrase.
    ownValue |=
        in.is(word, Sense.SETTING)
            && !in.token(word).isChinese()
            && in.is(after, Token.Type.NUMBER)
            && (in.endsClause(after + 1) || in.is(after + 1, Sense.CLOSE));
    return !ownValue && !in.isUnit(after, Dimension.SPEED) && !in.is(after, Sense.OTHER);
  }

  /**
   * A flag in running text counts when the vocabulary has it; commands are read whole elsewhere.
   */
  private int flag(int at) {
    String flag = in.token(at).text();
    Optional<String> name = Vocabulary.flag(flag);
    int value = in.is(at + 1, Sense.EQUALS) ? at + 2 : at + 1;
    if (name.isPresent() && SettingValues.isSwitch(name.get())) {
      boolean negative = flag.startsWith("--no-") || flag.startsWith("--disable-");
      add(name.get(), List.of(!negative && !isNegated(at)), at);
      return at + 1;
    }
    if (name.isPresent() && in.is(value, Token.Type.NUMBER)) {
      return values(at, value, name.get());
    }
    if (name.isPresent() && Setting.isTextual(name.get()) && in.is(value, Token.Type.NAME)) {
      add(name.get(), List.of(in.token(value).text()), at);
      return value + 1;
    }
    Count count = count(value);
    if (count != null) {
      boolean kept =
          flag.startsWith("--") && Setting.partOf(Setting.arg(flag)) != Setting.Part.TRIVIA;
      add(Setting.arg(flag), kept && isServerFlag() ? List.of(count.number()) : List.of(), at);
      return count.next();
    }
    return at;
  }

  /** Whether the sentence opens with a flag, as a list of a server's flags does. */
  private boolean isServerFlag() {
    return in.is(0, Token.Type.FLAG);
  }

  /** {@code Model: X}, up to the end of the clause. */
  private int titled(int at) {
    if (opensQuote(at + 2)) {
      return quoted(at);
    }
    int end = at + 2;
    while (!in.endsClause(end) && !in.is(end, Sense.OPEN)) {
      end++;
    }

    if (end == at + 2
        || (in.is(at + 2, Token.Type.NUMBER) && !in.isUnit(at + 3, Dimension.RATIO))) {
      return at;
    }
    String name = in.value(at, Sense.NAMED);
    Stretch words = new Stretch(in.token(at + 2).start(), in.token(end - 1).end());
    Optional<String> value = SettingValues.named(name, page.quote(words));
    value.ifPresent(text -> add(name, List.of(text), at));
    return value.isPresent() ? end : at;
  }

  private int switched(int at) {
    String name = in.value(at, Sense.SWITCH);
    int state = in.skip(at + 1, 1, BEFORE_VALUE);
    if (in.is(state, Sense.STATE) && in.unknownWords(state + 1) == 0) {
      add(name, List.of(in.value(state, Sense.STATE)), at);
      return state + 1;
    }
    if (isNegated(at) || (in.is(at - 1, Sense.STATE) && !in.is(at - 1, Sense.PREPOSITION))) {
      add(name, List.of(isNegated(at) ? "false" : in.value(at - 1, Sense.STATE)), at);
      return at + 1;
    }
    return at;
  }

  private boolean isNegated(int at) {
    return in.is(at - 1, Sense.NEGATION);
  }

  /** In a setting K is 1024. */
  private @Nullable Count count(int at) {
    if (!in.is(at, Token.Type.NUMBER)) {
      return null;
    }
    double number = Double.parseDouble(in.token(at).text());
    if (!in.is(at + 1, Sense.SCALE) || in.is(at + 2, Sense.EQUALS)) {
      return new Count(number, at + 1);
    }
    return new Count(
        SettingValues.scaled(number, Double.parseDouble(in.value(at + 1, Sense.SCALE))), at + 2);
  }

  private void add(String name, List<Object> values, int at) {
    add(name, values, at, false);
  }

  private void add(String name, List<Object> values, int at, boolean change) {
    Origin origin = page.origin(in.token(at).start());
    out.add(
        new Mention(
            name,
            values.stream()
                .map(value -> Settings.builder().put(name, value, Basis.PROSE, origin).build())
                .toList(),
            change));
  }

  /** {@code model='org/name'}, as a program prints it. */
  private int quoted(int at) {
    int from = in.token(at + 2).start() + 1;
    int to = from;
    char quote = page.at(from - 1);
    while (!Character.isWhitespace(page.at(to)) && page.at(to) != quote) {
      to++;
    }
    if (page.at(to) != quote || to == from) {
      return at;
    }
    String name = in.value(at, Sense.NAMED);
    SettingValues.named(name, page.quote(new Stretch(from, to)))
        .ifPresent(text -> add(name, List.of(text), at));
    int next = at + 2;
    while (next < in.size() && in.token(next).start() <= to) {
      next++;
    }
    return next;
  }

  private boolean opensQuote(int at) {
    return at < in.size() && page.at(in.token(at).start()) == '\'';
  }
}
