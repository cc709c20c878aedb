package dev.servelens.internal.vocabulary;

import java.util.List;

/** What a written unit measures. */
public enum Dimension {
  SPEED,
  REQUEST_RATE,
  TIME,
  TIME_PER_TOKEN,
  BYTES,
  TOKENS,
  REQUESTS,
  PERCENT,
  RATIO,
  POINTS,
  WATTS,
  CELSIUS,
  JOULES,
  /** A unit that no metric has, such as MHz or layers. */
  FOREIGN,
  /** No factor turns these into tokens. */
  CHARACTERS;

  /** What a unit measures. */
  public static Dimension of(String unit) {
    return WrittenUnit.of(unit).map(WrittenUnit::dimension).orElse(FOREIGN);
  }

  public boolean suits(Metric metric) {
    return switch (this) {
      case SPEED -> metric.unit() == Unit.TOKENS_PER_S;
      case REQUEST_RATE -> metric.unit() == Unit.REQUESTS_PER_S;
      case TIME -> metric.unit() == Unit.MS || metric.unit() == Unit.SECONDS;
      case TIME_PER_TOKEN -> metric.equals(Metric.TPOT_MS) || metric.equals(Metric.ITL_MS);
      case BYTES -> metric.unit() == Unit.GIB;
      case TOKENS -> metric.unit() == Unit.TOKENS || metric.equals(Metric.SPEC_ACCEPT_LENGTH);
      case REQUESTS -> metric.unit() == Unit.COUNT;
      case PERCENT -> metric.unit() == Unit.SHARE || metric.equals(Metric.SCORE);
      case POINTS -> metric.equals(Metric.SCORE);
      case WATTS -> metric.unit() == Unit.WATTS;
      case CELSIUS -> metric.unit() == Unit.CELSIUS;
      case JOULES, RATIO, FOREIGN, CHARACTERS -> false;
    };
  }

  /** The metrics that the unit names by itself, the likeliest first. */
  public List<Metric> implied() {
    return switch (this) {
      case SPEED ->
          List.of(Metric.OUTPUT_TPS, Metric.USER_OUTPUT_TPS, Metric.INPUT_TPS, Metric.TOTAL_TPS);
      case REQUEST_RATE -> List.of(Metric.REQUESTS_PER_S);
      case TIME_PER_TOKEN -> List.of(Metric.TPOT_MS, Metric.ITL_MS);
      case WATTS -> List.of(Metric.GPU_POWER_W);
      case CELSIUS -> List.of(Metric.GPU_TEMP_C);
      default -> List.of();
    };
  }
}
