package dev.servelens.internal.read.worklog.grammar;

import dev.servelens.internal.read.worklog.grammar.Neighbours.Near;
import dev.servelens.internal.record.Role;
import dev.servelens.internal.vocabulary.Dimension;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Sense;
import dev.servelens.internal.vocabulary.Stat;
import dev.servelens.internal.vocabulary.Unit;
import dev.servelens.internal.vocabulary.WrittenUnit;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Gives each amount of a sentence its metric. The label is looked for in this order: by position in
 * a pack, in the unit, straight after, before in the clause, in the amount that it is linked to, in
 * the sentence's subject. A unit such as tok/s needs none. An amount that finds none is no figure.
 */
final class Binder {
  private static final int MOST_WORDS_OF_A_SUBJECT = 8;
  private static final int SERIES_REACH = 4;
  private static final int LONGEST_DRAFT = 16;
  private static final Set<Sense> VAGUE = EnumSet.of(Sense.ABOUT);
  private static final Set<Sense> ASSIGNING =
      EnumSet.of(Sense.ABOUT, Sense.COLON, Sense.EQUALS, Sense.FILLER, Sense.ARROW);

  private final Pieces in;
  private final Frame frame;
  private final Memory memory;
  private final Neighbours neighbours;
  private final Map<Integer, Label> packed;
  private final NavigableMap<Integer, Bound> bound = new TreeMap<>();

  private Binder(Pieces in, Frame frame, Memory memory) {
    this.in = in;
    this.frame = frame;
    this.memory = memory;
    this.neighbours = new Neighbours(in);
    this.packed = Packs.of(in);
  }

  static List<Bound> bind(Pieces in, Frame frame, Memory memory) {
    Binder binder = new Binder(in, frame, memory);
    Map<Integer, Amount> changes = new TreeMap<>();
    for (int at = 0; at < in.size(); at++) {
      if (in.get(at) instanceof Amount amount && !amount.is(Dimension.FOREIGN)) {
        if (frame.role == Role.DELTA || Roles.isDifference(in, at, amount)) {
          changes.put(at, amount);
        } else {
          binder.bind(at, amount);
        }
      }
    }
    binder.settlePhase();
    changes.forEach(new Differences(in, binder.neighbours, binder.bound)::bind);
    return Idioms.apply(in, binder.bound);
  }

  private void bind(int at, Amount amount) {
    Link link = Link.before(in, at);

    Label label = phased(accepted(labelOf(at, amount, link), amount), amount);
    boolean borrowed = packed.containsKey(at) && label.metricIn(amount.unit()).isEmpty();
    WrittenUnit written = amount.unit() != null && !borrowed ? amount.unit() : label.unit();
    Optional<Metric> metric = label.metricIn(written);
    if (metric.isEmpty()) {
      return;
    }
    WrittenUnit unit = written != null ? written : impliedUnit(metric.get(), at, amount);
    Bound figure = new Bound(at, amount, label, metric.get(), unit, link, false);
    if (Plausible.is(figure, frame.cell)) {
      bound.put(at, figure);
      memory.note(amount, metric.get(), unit);
    }
  }

  /** Where the sentence is about prompts and gave them no figure, its speeds are theirs. */
  private void settlePhase() {
    boolean all =
        !bound.isEmpty()
            && bound.values().stream().noneMatch(figure -> figure.metric().equals(Metric.INPUT_TPS))
            && Phases.ofPrompts(in);
    bound.replaceAll(
        (at, figure) ->
            Dimension.SPEED.suits(figure.metric())
                    && ((all && Phases.isOpen(figure.label()))
                        || Phases.isForPrompts(in, figure)
                        || rivalsPrompts(figure))
                ? ofPrompts(figure)
                : figure);
  }

  /** What is held against a prompt's speed, and is of its size, is one too. */
  private boolean rivalsPrompts(Bound speed) {
    return !frame.cell
        && Phases.isOpen(speed.label())
        && Phases.isContrasted(in, speed.at())
        && memory.followsPromptSpeed(speed.amount().low());
  }

  private Bound ofPrompts(Bound speed) {
    Label label = Label.of(Metric.INPUT_TPS, speed.unit()).qualifiedBy(speed.label());
    memory.note(speed.amount(), Metric.INPUT_TPS, speed.unit());
    return new Bound(
        speed.at(), speed.amount(), label, Metric.INPUT_TPS, speed.unit(), speed.link(), false);
  }

  /** In "prefill 845 tok/s, decode 31.5" the unit is said once. */
  private Label phased(Label label, Amount amount) {
    Map.Entry<Integer, Bound> last = bound.lastEntry();
    boolean phase =
        amount.unit() == null
            && amount.low().value() > 1
            && label.unit() == null
            && !label.foreign()
            && !label.metrics().isEmpty()
            && label.metrics().stream().allMatch(Dimension.SPEED::suits);
    return phase && last != null && Dimension.SPEED.suits(last.getValue().metric())
        ? label.inUnit(last.getValue().unit())
        : label;
  }

  /** A bare "acceptance" of 2.6 is tokens a step, and one of 0.6 a rate. */
  private static Label accepted(Label label, Amount amount) {
    double value = amount.low().value();
    boolean open =
        label.metrics().equals(List.of(Metric.SPEC_ACCEPT_RATE, Metric.SPEC_ACCEPT_LENGTH))
            && !label.foreign()
            && label.unit() == null
            && amount.unit() == null
            && amount.low().rounding() < 0.5
            && value <= LONGEST_DRAFT;
    return open
        ? Label.of(value > 1 ? Metric.SPEC_ACCEPT_LENGTH : Metric.SPEC_ACCEPT_RATE, null)
            .qualifiedBy(label)
        : label;
  }

  private @Nullable WrittenUnit impliedUnit(Metric metric, int at, Amount amount) {
    if (Dimension.TIME.suits(metric)) {
      return memory.timeUnit(
          metric, Double.isNaN(frame.least) ? amount.low().value() : frame.least);
    }
    boolean percent = metric.unit() == Unit.SHARE && frame.cell && amount.low().value() > 1;
    return percent && !in.is(at + 1, Sense.SLASH) ? new WrittenUnit(Dimension.PERCENT, 0.01) : null;
  }

  private Label labelOf(int at, Amount amount, Link link) {
    WrittenUnit unit = amount.unit();
    Near before = neighbours.before(at, unit);
    Label pack = packed.get(at);
    if (pack != null) {
      return pack.names() ? pack : before.label().qualifiedBy(pack);
    }
    Near after = neighbours.after(at);
    boolean leads = reaches(before, at, unit);
    Label trailing = Label.NONE;
    boolean ownsNext =
        neighbours.leadsOn(after)
            && (before.at() >= 0
                || !before.label().equals(Label.NONE)
                || in.is(after.at() + 1, Sense.COLON));
    boolean outranked =
        leads && before.distance() == 0 && before.label().firm() && after.distance() > 0;
    if (after.at() >= 0
        && !ownsNext
        && !outranked
        && (!after.label().names() || follows(after.label(), amount, in.is(at - 1, Sense.ABOUT)))) {
      trailing = after.label();
      if (after.distance() == 0) {
        neighbours.take(after);
      }
    }
    // An item "11 GB VRAM" says what it is, whatever its list is about.
    if (!frame.cell
        && at == 2 * frame.labels.size()
        && after.at() == at + 1
        && !trailing.names()
        && after.label().metricIn(unit).equals(Optional.of(Metric.VRAM_GIB))
        && !before.label().metricIn(unit).equals(Optional.of(Metric.VRAM_GIB))) {
      return Label.NONE;
    }
    Label passed = before.at() < 0 || leads ? before.label() : Label.NONE;
    if (amount.named().names()
        && !(leads && passed.metrics().equals(List.of(Metric.CACHED_TOKENS)))) {
      return amount
          .named()
          .qualifiedBy(passed.excludes(amount.named()) ? Label.NONE : passed)
          .qualifiedBy(trailing);
    }
    Label label;
    if (trailing.names()) {
      label =
          leads && !passed.excludes(trailing) && before.distance() == 0
              ? passed.and(trailing)
              : trailing;
      label =
          leads
                  && passed.firm()
                  && passed.metrics().size() == 1
                  && !trailing.firm()
                  && !trailing.foreign()
                  && before.distance() == 0
              ? passed
              : label;
    } else {
      label = (leads ? passed : inherited(at, amount, link, passed)).qualifiedBy(trailing);
    }
    return label.qualifiedBy(amount.named());
  }

  /**
   * Whether a label after a number describes it. A size "of VRAM" is mostly a card's, unless it is
   * hedged or has decimals.
   */
  private static boolean follows(Label label, Amount amount, boolean hedged) {
    WrittenUnit unit = amount.unit();
    boolean read = hedged || amount.low().rounding() < 0.5;
    if (unit == null) {
      return label.unit() != null
          ? !label.unit().dimension().implied().isEmpty()
          : label.firm() && label.metrics().equals(List.of(Metric.SCORE));
    }
    Optional<Metric> metric = label.metricIn(unit);
    return label.bars(unit)
        || (metric.isPresent() && (label.firm() || read || !metric.get().equals(Metric.VRAM_GIB)));
  }

  /**
   * Whether a label before a number is close enough: the vaguer the unit, the closer it must be.
   */
  private boolean reaches(Near near, int at, @Nullable WrittenUnit unit) {
    if (near.at() < 0) {
      return false;
    }
    if (unit == null) {
      return near.distance() == 0 && neighbours.standsAlone(at);
    }
    if (near.distance() == 0 || !unit.dimension().implied().isEmpty()) {
      return true;
    }
    int previous = in.skip(at - 1, -1, VAGUE);
    if (in.is(previous, Sense.PREPOSITION) && !in.is(previous, Sense.FILLER)) {
      return near.label().foreign();
    }
    return switch (unit.dimension()) {
      case TIME -> near.label().firm() || near.distance() <= 2;
      case BYTES -> near.distance() <= 2;
      case PERCENT -> near.label().firm() && near.distance() <= 3;
      default -> near.label().firm() && near.distance() <= 1;
    };
  }

  /** The label of an amount that has none of its own, or only a stat. */
  private Label inherited(int at, Amount amount, Link link, Label own) {
    WrittenUnit unit = amount.unit();
    Bound previous = bound.get(link.from());
    boolean assigned = isAssigned(at) || !own.equals(Label.NONE);
    int open = in.skip(at - 1, -1, VAGUE);
    // In "VRAM above 90% (about 21.6 GB)" the bracket says the same in another unit.
    if (unit != null
        && unit.dimension() == Dimension.BYTES
        && in.is(open, Sense.OPEN)
        && in.get(open - 1) instanceof Amount share
        && share.is(Dimension.PERCENT)) {
      Near near = neighbours.before(open - 1, unit);
      if (reaches(near, open - 1, unit)) {
        return near.label().qualifiedBy(own);
      }
    }
    boolean changed = link.kind() == Link.Kind.CHANGE && amount.low().rounding() < 0.5;
    if (unit == null && !changed && !neighbours.standsAlone(at)) {
      return Label.NONE;
    }
    if (previous != null && !previous.difference() && carries(link, unit, assigned)) {
      Label label = link.kind() == Link.Kind.LIST ? previous.label().handedOn() : previous.label();
      label = label.inUnit(previous.unit());
      if (own.reach() == Label.Reach.AGGREGATE && previous.metric().unit() == Unit.MS) {
        label = Label.of(Metric.E2E_MS, previous.unit());
      }
      Optional<Metric> metric = label.metricIn(unit != null ? unit : label.unit());
      if (metric.isPresent() && metric.get().unit() == previous.metric().unit()) {
        return label.asFirm().qualifiedBy(own);
      }
    }
    if (unit != null && unit.dimension() == Dimension.TIME && link.kind() == Link.Kind.PART) {
      Optional<Bound> like =
          bound.descendingMap().values().stream()
              .filter(other -> other.metric().unit() == Unit.MS)
              .findFirst();
      if (like.isPresent()) {
        return like.get().label();
      }
    }
    boolean speed = unit != null && unit.dimension() == Dimension.SPEED;
    Label subject = subject(speed ? MOST_WORDS_OF_A_SUBJECT : 1);
    if ((speed || ((unit != null || assigned) && opensClause(at)))
        && subject.metricIn(unit).isPresent()) {
      return subject.qualifiedBy(own);
    }
    if (unit == null) {
      return isCompared(at, link) ? memory.echo(amount) : Label.NONE;
    }
    if (unit.dimension() == Dimension.TIME && isCompared(at, link)) {
      return neighbours.soleLatency(at).qualifiedBy(own);
    }
    // What peaks at so many MiB is the card's memory.
    boolean peak =
        Stat.MAX.equals(own.stat()) && unit.dimension() == Dimension.BYTES && unit.factor() < 1;
    return (peak ? Label.of(Metric.VRAM_GIB, unit) : Label.of(unit)).qualifiedBy(own);
  }

  private static boolean carries(Link link, @Nullable WrittenUnit unit, boolean assigned) {
    return switch (link.kind()) {
      case CHANGE, LIMIT, PART -> link.gap() <= (unit == null ? 0 : 2);
      case VERSUS -> link.gap() <= (unit == null ? 2 : 4);
      case LIST ->
          unit == null
              ? assigned
              : link.gap() <= (unit.dimension() == Dimension.TIME && assigned ? 2 : 0);
      case NONE -> false;
    };
  }

  /** Whether a setting or a name introduces it, as in "c8: 120" and 50并发≈99. */
  private boolean isAssigned(int at) {
    int before = in.skip(at - 1, -1, ASSIGNING);
    return (before < at - 1
            && (in.get(before) instanceof Mention || in.is(before + 1, Sense.COLON)))
        || isNextOfSeries(at, before)
        || isNextOfSeries(at, in.is(at + 1, Sense.PLACE) ? at + 2 : at + 1);
  }

  /**
   * In "c1 160 tok/s, c2 251" and "160 tok/s at c1, 251 at c2" a setting steps with the figures.
   */
  private boolean isNextOfSeries(int at, int place) {
    return in.get(place) instanceof Mention mention
        && !bound.isEmpty()
        && IntStream.range(Math.max(0, bound.lastKey() - SERIES_REACH), Math.min(at, place))
            .anyMatch(
                other ->
                    in.get(other) instanceof Mention earlier
                        && earlier.name().equals(mention.name()));
  }

  private boolean opensClause(int amount) {
    int words = 0;
    for (int at = amount - 1;
        !in.endsClause(at) && !in.is(at, Sense.COLON) && !in.is(at, Sense.OPEN);
        at--) {
      words += in.get(at) instanceof Label label && label.names() ? 3 : in.unknownWords(at);
    }
    return words <= 2;
  }

  private boolean isCompared(int at, Link link) {
    int next = in.skip(at + 2, 1, VAGUE);
    boolean first =
        in.get(next) instanceof Amount
            && (in.is(at + 1, Sense.VERSUS)
                || in.is(at + 1, Sense.ARROW)
                || in.is(at + 1, Sense.BOUND));
    return first || (link.compares() && link.gap() == 0);
  }

  /** What the words before the sentence's first colon are about, when that is one thing. */
  private Label subject(int mostWords) {
    Label subject = Label.NONE;
    int words = 0;
    for (int at = 0; at < in.size() && !bound.containsKey(at) && words <= mostWords; at++) {
      words += in.get(at) instanceof Amount ? 1 : in.unknownWords(at);
      if (in.is(at, Sense.COLON)) {
        return subject;
      }
      subject =
          in.get(at) instanceof Label label && label.reach() == Label.Reach.UNSAID
              ? subject.and(label)
              : subject;
    }
    return Label.NONE;
  }
}
