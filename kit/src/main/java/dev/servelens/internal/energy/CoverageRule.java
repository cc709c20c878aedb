package dev.servelens.internal.energy;

import dev.servelens.internal.read.telemetry.PowerFault;
import dev.servelens.internal.record.InputException;
import dev.servelens.internal.record.Stated;
import dev.servelens.internal.study.gpu.LoadWindow;
import dev.servelens.internal.vocabulary.Coded;
import dev.servelens.internal.vocabulary.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** When the gaps between a device's samples void a window. Every comparison is "greater than". */
public enum CoverageRule implements Coded {
  /** Any gap above 3 s. */
  STRICT,
  /** A gap above 10 s, or gaps above 3 s that add up to more than 0.5% of the window. */
  BUDGET,
  /** As {@link #STRICT}, or more than 5% of the sampling intervals missing. */
  STRICT_LOSS;

  static final long GAP_MILLIS = 3_000;
  private static final long CEILING_MILLIS = 10_000;
  private static final long WINDOW_PER_BUDGET = 200;
  private static final double MOST_LOST = 0.05;

  /** The rule that the user named, else {@link #BUDGET}. */
  static CoverageRule chosen(Optional<Stated> wish) {
    if (wish.isEmpty()) {
      return BUDGET;
    }
    String text = wish.get().text().strip();
    return Coded.parse(CoverageRule.class, text.replaceAll("[-+ ]++", "_"))
        .orElseThrow(
            () ->
                new InputException(
                    wish.get().origin(),
                    Message.of("energy.unknown_rule")
                        .with("name", text)
                        .with("names", Stream.of(values()).map(Coded::code).toList())));
  }

  @Override
  public String labelPrefix() {
    return "energy.rule";
  }

  /** What this rule says, for the method. */
  public Message statement() {
    return Message.of("energy.method." + code());
  }

  List<PowerFault> faults(Coverage coverage, LoadWindow window) {
    List<PowerFault> faults = new ArrayList<>();
    boolean exceeded =
        this == BUDGET
            ? coverage.largestGap() > CEILING_MILLIS
                || coverage.overlong() * WINDOW_PER_BUDGET > window.end() - window.start()
            : coverage.largestGap() > GAP_MILLIS;
    if (exceeded) {
      faults.add(PowerFault.SAMPLE_GAP_EXCEEDED);
    }
    if (this == STRICT_LOSS && coverage.lostShare() > MOST_LOST) {
      faults.add(PowerFault.SAMPLE_LOSS_EXCEEDED);
    }
    return faults;
  }
}
