package dev.servelens.internal.read.worklog.grammar;

import dev.servelens.internal.record.Origin;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Sense;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.WrittenUnit;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Reads the sentences and tables of one page, which must be given in the page's order. */
public final class Grammar {
  private static final Set<Sense> CUES =
      EnumSet.of(
          Sense.VERDICT,
          Sense.FAILED,
          Sense.CAUSE,
          Sense.SUPPOSED,
          Sense.CURRENT,
          Sense.USING,
          Sense.QUOTED,
          Sense.MEASURED,
          Sense.ABOUT,
          Sense.GOAL);
  private static final int LONGEST_NAME = 8;
  private static final int NEGATION_REACH = 4;

  private final WorklogText page;
  private final Lexicon lexicon;
  private final Memory memory;

  public Grammar(WorklogText page, Lexicon lexicon) {
    this(page, lexicon, new Memory(page));
  }

  private Grammar(WorklogText page, Lexicon lexicon, Memory memory) {
    this.page = page;
    this.lexicon = lexicon;
    this.memory = memory;
  }

  /** A sentence under a lead-in, or under {@link Frame#NONE}. */
  public Parsed sentence(Stretch span, Frame frame) {
    List<Token> tokens = tokens(span);
    Pieces own = fold(tokens);
    Pieces pieces = frame.around(own);
    List<Bound> figures = Binder.bind(pieces, frame, memory);
    Ties ties = new Ties(pieces, figures);
    Ties.Tied stated = ties.overall();
    return new Parsed(
        span,
        Claims.of(page, tokens, pieces, figures, ties, frame),
        stated.settings(),
        stated.open(),
        cues(new Pieces(tokens)),
        tokens.stream().filter(token -> token.type() == Token.Type.FILE).map(Token::text).toList(),
        name(span, own),
        theme(new Pieces(tokens)),
        frameOf(own, frame),
        tokens.stream().mapToInt(Token::unknownWords).sum(),
        null);
  }

  /** The unit in which the text has last given a latency. */
  public Optional<String> timeUnitOf(Metric metric) {
    return memory
        .lastUnit(metric)
        .filter(unit -> unit.factor() == 1 || unit.factor() == 1000)
        .map(unit -> unit.factor() == 1 ? "ms" : "s");
  }

  /** A table's cell as a sentence. */
  public Parsed cell(String text, Origin origin, Frame frame) {
    return of(text, origin).sentence(new Stretch(0, text.length()), frame);
  }

  /** The grammar for one cell's text, which knows what this one has read. */
  Grammar of(String text, Origin origin) {
    return new Grammar(new WorklogText(origin, text), lexicon, memory);
  }

  List<Token> tokens(Stretch span) {
    List<Token> tokens = lexicon.tokens(page, span);
    boolean client = tokens.stream().anyMatch(token -> token.text().equals("evalscope"));
    return NumberPhrases.rewritten(
        SettingPhrases.rewritten(tokens, client ? Setting.CONCURRENCY : memory.parallel()));
  }

  Pieces fold(List<Token> tokens) {
    return Labels.fold(Amounts.fold(Mentions.fold(page, tokens)));
  }

  private static Map<Sense, String> cues(Pieces in) {
    Map<Sense, String> cues = new EnumMap<>(Sense.class);
    for (int at = 0; at < in.size() && !cues.containsKey(Sense.SUPPOSED); at++) {
      // The "serving" of bench_serving is part of a name.
      boolean named = in.is(at, Sense.CURRENT) && in.token(at).joined();
      if (in.isAny(at, CUES) && !named && !isNegated(in, at)) {
        for (Map.Entry<Sense, String> sense : in.token(at).senses().entrySet()) {
          cues.merge(
              sense.getKey(),
              sense.getValue(),
              (old, fresh) -> old.isEmpty() || old.equals("no_difference") ? fresh : old);
        }
      }
    }
    return cues;
  }

  private static boolean isNegated(Pieces in, int cue) {
    int reach = in.token(cue).isChinese() || in.is(cue, Sense.VERDICT) ? 2 : NEGATION_REACH;
    for (int at = cue - 1;
        at >= cue - reach && !in.is(at, Sense.BREAK) && !in.is(at, Sense.COLON);
        at--) {
      if (in.is(at, Sense.NEGATION)
          || (at == cue - 1 && in.is(at, Token.Type.NUMBER) && in.token(at).text().equals("0"))) {
        return true;
      }
    }
    return false;
  }

  /** The words before the colon, when they are neither a metric's name nor only settings. */
  private String name(Stretch span, Pieces in) {
    int words = 0;
    for (int at = 0; at < in.size() && words <= LONGEST_NAME; at++) {
      if (in.is(at, Sense.COLON)) {
        return words == 0 ? "" : page.quote(new Stretch(span.start(), in.token(at).start()));
      }
      if (in.is(at, Sense.FILLER)
          && !in.is(at, Sense.PREPOSITION)
          && at > 0
          && in.unknownWords(at + 1) + in.unknownWords(at - 1) == 0) {
        return "";
      }
      if (in.get(at) instanceof Label label
          && label.names()
          && (label.firm() || in.is(at + 1, Sense.COLON))) {
        return "";
      }
      words += in.is(at, Sense.QUOTED) ? 1 : in.unknownWords(at);
    }
    return "";
  }

  /** The theme of the words before any colon: a plan's above all, then that of results. */
  private static Theme theme(Pieces in) {
    Theme found = Theme.NONE;
    int words = 0;
    for (int at = 0;
        at < in.size() && words <= 3 && !in.is(at, Sense.COLON) && !in.is(at, Sense.OPEN);
        at++) {
      if (in.is(at, Sense.THEME)) {
        Theme theme = Theme.valueOf(in.value(at, Sense.THEME).toUpperCase(Locale.ROOT));
        found =
            found == Theme.NONE
                    || theme == Theme.NEXT
                    || (theme == Theme.RESULTS && found != Theme.NEXT)
                ? theme
                : found;
      }
      words += in.unknownWords(at);
    }
    return found;
  }

  /** A lead-in that names just one metric hands it to the numbers below. */
  private static Frame frameOf(Pieces in, Frame around) {
    List<Label> labels = new ArrayList<>();
    Label unit = Label.NONE;
    int words = IntStream.range(0, in.size()).map(in::unknownWords).sum();
    for (Piece piece : in.all()) {
      if (piece instanceof Label label && label.names()) {
        labels.add(label);
      } else if (piece instanceof Label label && (label.stat() == null || words <= LONGEST_NAME)) {
        // A "maximum" somewhere in a long sentence need not be its metric's.
        unit = unit.qualifiedBy(label);
      }
    }
    // Of "Prefill / TTFT (tok/s)" the unit chooses one.
    WrittenUnit last = labels.size() == 2 && labels.get(1).foreign() ? labels.get(1).unit() : null;
    if (last != null && labels.get(0).unit() == null && labels.get(0).metricIn(last).isPresent()) {
      labels = List.of(labels.get(0).inUnit(last));
    }
    Label one = labels.stream().reduce(Label::and).orElse(Label.NONE).qualifiedBy(unit);
    List<Label> handed =
        labels.isEmpty()
            ? around.labels
            : one.foreign() && labels.size() > 1 ? List.of() : List.of(one);
    List<String> axes =
        IntStream.range(0, in.size())
            .mapToObj(at -> in.value(at, Sense.SETTING))
            .filter(setting -> !setting.isEmpty() && !Setting.isTextual(setting))
            .distinct()
            .toList();
    return new Frame(
        handed,
        around.role,
        false,
        Double.NaN,
        axes.size() == 1 ? axes.get(0) : "",
        !labels.isEmpty() && words <= 1,
        Phases.ofPrompts(in));
  }
}
