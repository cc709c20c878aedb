package dev.servelens.internal.decision;

import dev.servelens.internal.evidence.Cell;
import dev.servelens.internal.evidence.Contrast;
import dev.servelens.internal.evidence.Lane;
import dev.servelens.internal.evidence.Pair;
import dev.servelens.internal.vocabulary.Coded;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Tone;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What the runs say of one lane: a candidate, B, against what it would replace, A.
 *
 * @param onBaseline whether A is the lane's baseline, and not merely the next best
 * @param ties the other rivals that B is not shown to be ahead of
 * @param upsets the other points at which a rival, there A, is well ahead of B; the widest first
 */
public record Choice(
    Lane lane,
    Stance stance,
    Balance balance,
    boolean onBaseline,
    List<Cell> ties,
    List<Contrast> upsets) {

  /** With these changed, a server may answer differently. */
  private static final Set<String> OF_ANSWERS =
      Set.of(Setting.QUANTIZATION, Setting.KV_CACHE_DTYPE, Setting.MODEL);

  /** What follows from it. */
  public enum Stance implements Coded {
    /** B is shown to be better, and nothing that matters is worse. */
    ADOPT,
    /** B is shown to be better in one way, and is worse in another. */
    TRADE_OFF,
    /** B meets the targets, and A does not. */
    WITHIN,
    /** B measured well ahead, and nothing shows that to be more than noise. */
    LIKELY,
    OPEN,
    /** The two are shown to be alike. */
    DRAW,
    /** B does not beat the baseline. */
    KEEP,
    /** Who is ahead changes with the workload or the load. */
    DEPENDS,
    /** They are different models, whose quality nobody compared. */
    UNLIKE,
    /** Nothing meets the targets; B comes nearest. */
    NO_GO,
    /** A and B are one configuration, and B is the load to run it at. */
    LOAD,
    /** The figures stand in sentences alone, which decide nothing. */
    WRITTEN;

    @Override
    public String labelPrefix() {
      return "decision.stance";
    }

    @Override
    public Tone tone() {
      return switch (this) {
        case ADOPT, WITHIN -> Tone.GOOD;
        case TRADE_OFF, LIKELY, OPEN, DEPENDS -> Tone.WARN;
        case NO_GO -> Tone.BAD;
        case DRAW, KEEP, LOAD, WRITTEN, UNLIKE -> Tone.NEUTRAL;
      };
    }
  }

  public Pair pair() {
    return balance.pair();
  }

  /** The cell that it speaks for, if it speaks for one. */
  public Optional<Cell> favoured() {
    return switch (stance) {
      case ADOPT, TRADE_OFF, WITHIN, LIKELY, LOAD -> Optional.of(pair().b());
      case KEEP -> Optional.of(pair().a());
      case OPEN, DRAW, DEPENDS -> Optional.of(pair().a()).filter(any -> onBaseline);
      case NO_GO, WRITTEN, UNLIKE -> Optional.empty();
    };
  }

  /** The settings that may change the answers of a candidate whose quality nobody measured. */
  List<String> unevaluated() {
    return balance.isScored() || stance == Stance.KEEP
        ? List.of()
        : pair().differences().stream().filter(OF_ANSWERS::contains).toList();
  }

  /** Whether it leaves the baseline where it is. */
  boolean keeps() {
    return favoured().filter(pair().a()::equals).isPresent();
  }
}
