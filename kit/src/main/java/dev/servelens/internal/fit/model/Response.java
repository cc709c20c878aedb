package dev.servelens.internal.fit.model;

import dev.servelens.internal.vocabulary.Measure;
import dev.servelens.internal.vocabulary.Stat;

/** How a measure follows from a {@link Server}. */
enum Response {
  OUTPUT_RATE(-1),
  INPUT_RATE(-1),
  TOTAL_RATE(-1),
  REQUEST_RATE(-1),
  USER_SPEED(-1),
  FIRST_TOKEN(1),
  PER_TOKEN(1),
  TYPICAL_GAP(1),
  LONG_GAP(1),
  END_TO_END(1),
  /** A measure that the physical model knows nothing about. */
  CONSTANT(1);

  private static final double MS = 1000;

  /** +1 if the measure grows with the server's times, -1 if it falls. */
  final int timeExponent;

  Response(int timeExponent) {
    this.timeExponent = timeExponent;
  }

  static Response of(Measure measure) {
    return switch (measure.metric().name()) {
      case "output_tps" -> OUTPUT_RATE;
      case "input_tps", "uncached_input_tps", "cached_input_tps" -> INPUT_RATE;
      case "total_tps" -> TOTAL_RATE;
      case "requests_per_s" -> REQUEST_RATE;
      case "user_output_tps" -> USER_SPEED;
      case "ttft_ms" -> FIRST_TOKEN;
      case "tpot_ms" -> PER_TOKEN;
      case "itl_ms" ->
          measure.stat().isPlain()
              ? PER_TOKEN
              : measure.stat().compareTo(Stat.P90) < 0 ? TYPICAL_GAP : LONG_GAP;
      case "e2e_ms" -> END_TO_END;
      default -> CONSTANT;
    };
  }

  /** The measure in its own unit. */
  double of(Server server, Work work, double step) {
    return switch (this) {
      case OUTPUT_RATE -> work.output() / server.interval();
      case INPUT_RATE -> work.prompt() / server.interval();
      case TOTAL_RATE -> (work.prompt() + work.output()) / server.interval();
      case REQUEST_RATE -> 1 / server.interval();
      case USER_SPEED -> 1 / server.perToken();
      case FIRST_TOKEN -> MS * server.firstToken();
      case PER_TOKEN -> MS * server.perToken();
      case TYPICAL_GAP -> MS * server.quietStep();
      case LONG_GAP -> MS * server.busyStep();
      case END_TO_END -> MS * (server.queueing() + server.residence());
      case CONSTANT -> step;
    };
  }
}
