package dev.servelens.internal.read.worklog.grammar;

import dev.servelens.internal.read.worklog.grammar.Amount.Numeral;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Role;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.vocabulary.Dimension;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Sense;
import dev.servelens.internal.vocabulary.Stat;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;

/** Writes a sentence's bound amounts out as {@link Claim}s, with roles and settings. */
final class Claims {
  private static final int DEFINITION_REACH = 30;

  private final WorklogText page;
  private final List<Token> tokens;
  private final Pieces in;
  private final Ties ties;
  private final List<Claim> claims = new ArrayList<>();

  private Claims(WorklogText page, List<Token> tokens, Pieces in, Ties ties) {
    this.page = page;
    this.tokens = tokens;
    this.in = in;
    this.ties = ties;
  }

  static List<Claim> of(
      WorklogText page,
      List<Token> tokens,
      Pieces in,
      List<Bound> figures,
      Ties ties,
      Frame frame) {
    Claims writer = new Claims(page, tokens, in, ties);
    BitSet targets = new BitSet();
    for (Bound figure : figures) {
      Link link = figure.link();
      boolean continued =
          link.from() >= 0
              && targets.get(link.from())
              && link.gap() == 0
              && (link.kind() == Link.Kind.CHANGE || link.kind() == Link.Kind.PART);
      targets.set(
          figure.at(), !figure.difference() && Roles.isTarget(in, figure, frame, continued));
      Role measured = figure.amount().high() == null ? Role.RESULT : Role.RANGE;
      writer.add(
          figure,
          figure.difference() ? Role.DELTA : targets.get(figure.at()) ? Role.TARGET : measured);
    }
    return writer.claims;
  }

  private void add(Bound figure, Role role) {
    Amount amount = figure.amount();
    Stat stat = figure.label().statOf(figure.metric());
    add(figure, role, amount.low(), stat);
    if (amount.high() != null) {
      add(figure, role, amount.high(), stat);
    }
    if (amount.spread() != null && role == Role.RESULT) {
      add(figure, role, amount.spread(), Stat.STD);
    }
  }

  private void add(Bound bound, Role role, Numeral written, Stat stat) {
    Numeral number =
        written.times(bound.factor() * (bound.difference() ? Roles.sign(in, bound) : 1));
    Figure figure =
        Figure.of(bound.metric(), stat, number.value(), page.origin(number.offset()))
            .roundedTo(number.rounding())
            .definedAs(definition(bound));
    boolean measured = role == Role.RESULT || role == Role.RANGE;
    Ties.Tied tied = measured ? ties.of(bound) : new Ties.Tied(Settings.EMPTY, Set.of());
    Numeral whole = bound.amount().whole();
    claims.add(
        new Claim(
            figure,
            role,
            tied.settings(),
            tied.open(),
            stance(bound),
            whole == null ? Double.NaN : whole.value()));
  }

  private String definition(Bound figure) {
    if (figure.difference()) {
      Dimension unit = figure.unit() == null ? Dimension.FOREIGN : figure.unit().dimension();
      return unit == Dimension.PERCENT
          ? Claim.RELATIVE
          : unit == Dimension.RATIO ? Claim.RATIO : Claim.ABSOLUTE;
    }
    int offset = figure.amount().low().offset();
    return !figure.metric().equals(Metric.INPUT_TPS)
        ? ""
        : tokens.stream()
            .filter(
                token ->
                    token.is(Sense.DEFINITION)
                        && token.end() <= offset
                        && offset - token.end() <= DEFINITION_REACH)
            .map(token -> token.value(Sense.DEFINITION))
            .findFirst()
            .orElse("");
  }

  private Claim.Stance stance(Bound figure) {
    if (ties.next(figure).filter(next -> next.link().kind() == Link.Kind.CHANGE).isPresent()) {
      return Claim.Stance.BEFORE;
    }
    if (Roles.isQuoted(in, figure.at()) && figure.link().kind() != Link.Kind.CHANGE) {
      return Claim.Stance.QUOTED;
    }
    return figure.link().kind() == Link.Kind.VERSUS && ties.isLinked(figure)
        ? Claim.Stance.RIVAL
        : Claim.Stance.OWN;
  }
}
