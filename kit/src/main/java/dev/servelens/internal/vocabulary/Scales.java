package dev.servelens.internal.vocabulary;

import java.util.Locale;
import java.util.Map;

/** The units that a home-made column may be in. */
final class Scales {
  private static final Map<String, String> SPELLINGS =
      WordTable.of(
          """
          % pct percent
          share fraction ratio
          tok/s tokens/s token/s t/s tps tokens/sec tok/sec
          req/s requests/s rps qps req/sec
          req/min requests/min rpm
          tokens token tok
          gib gb g
          mib mb m
          """);
  private static final double MIB_IN_A_GIB = 1024;

  private Scales() {}

  /** One spelling for each unit. */
  static String standard(String unit) {
    String lower = unit.strip().toLowerCase(Locale.ROOT);
    return SPELLINGS.getOrDefault(lower, lower);
  }

  /** Whether the column counts characters, which no factor turns into tokens. */
  static boolean isCharacters(String unit) {
    return standard(unit).startsWith("char");
  }

  /**
   * The factor to the metric's own unit; NaN when it is not measured in such a unit. GPU tools
   * write GB and MB for GiB and MiB.
   */
  static double factor(Metric metric, String written) {
    String unit = standard(written);
    return switch (metric.unit()) {
      case MS, SECONDS -> Units.factor(metric, unit);
      case SHARE -> unit.equals("%") ? 0.01 : one(unit, "share");
      case GIB ->
          unit.equals("mib")
              ? 1 / MIB_IN_A_GIB
              : unit.equals("bytes") ? Math.pow(MIB_IN_A_GIB, -3) : one(unit, "gib");
      case REQUESTS_PER_S -> unit.equals("req/min") ? 1.0 / 60 : one(unit, "req/s");
      case TOKENS_PER_S -> one(unit, "tok/s");
      case TOKENS -> one(unit, "tokens");
      case WATTS -> one(unit, "w");
      case COUNT -> one(unit, "requests");
      default -> 1;
    };
  }

  private static double one(String unit, String own) {
    return unit.isEmpty() || unit.equals(own) ? 1 : Double.NaN;
  }
}
