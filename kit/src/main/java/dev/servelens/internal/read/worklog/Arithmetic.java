package dev.servelens.internal.read.worklog;

import dev.servelens.internal.read.worklog.grammar.Claim;
import dev.servelens.internal.read.worklog.grammar.Parsed;
import dev.servelens.internal.record.Doubt;
import dev.servelens.internal.record.Figure;
import dev.servelens.internal.record.Likeness;
import dev.servelens.internal.record.Role;
import dev.servelens.internal.vocabulary.Message;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Checks that a stated percentage, ratio or score follows from the two figures beside it. */
final class Arithmetic {
  /** Authors round a percentage from figures that they had with more digits, or cut it off. */
  private static final double GRACE = 2;

  private Arithmetic() {}

  static List<Doubt> check(Parsed statement) {
    List<Doubt> findings = new ArrayList<>();
    List<Claim> claims = statement.claims();
    for (int i = 0; i < claims.size(); i++) {
      Claim claim = claims.get(i);
      if (claim.role() == Role.DELTA && !claim.figure().definition().equals(Claim.ABSOLUTE)) {
        // In a sentence about several loads, the change may be one at another load.
        if (!statement.open().contains(Setting.CONCURRENCY)) {
          change(claim.figure(), claims).ifPresent(findings::add);
        }
      } else if (i > 0
          && claim.figure().metric().equals(Metric.SCORE)
          && claims.get(i - 1).figure().metric().equals(Metric.SCORE_POINTS)
          && Double.isNaN(claim.whole()) == (claim.whole() != 100)) {
        share(claims.get(i - 1), claim.figure(), 100).ifPresent(findings::add);
      } else if (i > 0
          && claim.figure().metric().equals(Metric.COMPLETED_REQUESTS)
          && claims.get(i - 1).figure().metric().equals(Metric.SUCCESS_RATE)) {
        share(claim, claims.get(i - 1).figure(), 1).ifPresent(findings::add);
      }
    }
    return findings;
  }

  private static Optional<Doubt> share(Claim part, Figure stated, double full) {
    double follows = full * part.figure().value() / part.whole();
    if (!Double.isFinite(follows)
        || Math.abs(follows - stated.value()) <= GRACE * stated.rounding()) {
      return Optional.empty();
    }
    Message message =
        Message.of("worklog.finding.share")
            .with("part", part.figure().value())
            .with("whole", part.whole())
            .with("follows", follows / full)
            .with("stated", stated.value() / full);
    return Optional.of(finding(message, stated));
  }

  /** Either figure may be the base: "20% faster" and "17% less time" describe one change. */
  private static Optional<Doubt> change(Figure delta, List<Claim> claims) {
    List<Claim> alike =
        claims.stream()
            .filter(
                claim ->
                    Likeness.family(claim.figure().metric())
                        .equals(Likeness.family(delta.metric())))
            .toList();
    List<Figure> pair =
        alike.stream().filter(claim -> claim.role() == Role.RESULT).map(Claim::figure).toList();
    if (alike.size() != 3
        || pair.size() != 2
        || delta.metric().unit() == Unit.SHARE
        || delta.metric().unit() == Unit.GIB
        || !pair.get(0).measure().equals(pair.get(1).measure())) {
      return Optional.empty();
    }
    Figure a = pair.get(0);
    Figure b = pair.get(1);
    boolean ratio = delta.definition().equals(Claim.RATIO);
    if (a.value() <= 0 || b.value() <= 0 || fits(delta, a, b, ratio) || fits(delta, b, a, ratio)) {
      return Optional.empty();
    }
    Message message =
        Message.of(ratio ? "worklog.finding.ratio" : "worklog.finding.change")
            .with("a", a.quantity())
            .with("b", b.quantity())
            .with(
                "follows",
                ratio
                    ? Math.max(a.value() / b.value(), b.value() / a.value())
                    : b.value() / a.value() - 1)
            .with("stated", delta.value());
    return Optional.of(finding(message, delta));
  }

  private static boolean fits(Figure delta, Figure base, Figure other, boolean ratio) {
    double quotient = other.value() / base.value();
    double slack =
        quotient * (base.rounding() / base.value() + other.rounding() / other.value())
            + GRACE * delta.rounding();
    return Math.abs(Math.abs(ratio ? quotient : quotient - 1) - Math.abs(delta.value())) <= slack;
  }

  private static Doubt finding(Message message, Figure at) {
    return Doubt.of("prose_arithmetic", Doubt.Severity.WARNING, message.with("origin", at.origin()))
        .advising(Message.of("worklog.finding.arithmetic_advice"))
        .at(at.origin());
  }
}
