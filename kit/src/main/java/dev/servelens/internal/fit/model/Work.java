package dev.servelens.internal.fit.model;

import dev.servelens.internal.fit.Inputs;
import dev.servelens.internal.vocabulary.Setting;

/**
 * What a point asks of a server. A limit that is absent is infinite.
 *
 * @param prompt the tokens whose prefill is timed
 * @param context the mean context while decoding
 * @param clients the most requests outstanding at once
 * @param batch the most requests in an engine step, before the KV cache limits them
 * @param waveBatch the mean of that over a run whose last wave is partly filled
 * @param kvCapacity NaN when the server did not report it
 */
record Work(
    double prompt,
    double output,
    double context,
    double requests,
    double clients,
    double batch,
    double waveBatch,
    double budget,
    double rate,
    double kvCapacity) {

  /** What stands in for the batch when nothing is known to limit it. */
  static final double MOST_IN_FLIGHT = 4096;

  private static final double USUAL_LENGTH = 256;
  private static final double USUAL_SLOTS = 256;
  private static final double UNLIMITED = Double.POSITIVE_INFINITY;

  /** With {@code decodeOnly} the prompt counts as context, but its prefill is not timed. */
  static Work of(Inputs inputs, boolean decodeOnly) {
    double input =
        inputs.positive(Setting.INPUT_LEN, inputs.positive(Inputs.MEAN_INPUT, Double.NaN));
    double output =
        inputs.positive(Setting.OUTPUT_LEN, inputs.positive(Inputs.MEAN_OUTPUT, Double.NaN));
    boolean lengthsKnown = Double.isFinite(input + output);
    input = Double.isFinite(input) ? input : USUAL_LENGTH;
    output = Double.isFinite(output) ? output : USUAL_LENGTH;
    double engines = inputs.positive(Setting.DP, 1);
    double requests = inputs.positive(Setting.NUM_PROMPTS, UNLIMITED);
    double budget = inputs.positive(Setting.MAX_NUM_BATCHED_TOKENS, UNLIMITED) * engines;
    double slots = Double.isFinite(inputs.effectiveBatch()) ? inputs.effectiveBatch() : USUAL_SLOTS;
    double batch = Math.max(1, Math.min(slots, Math.min(requests, budget)));
    return new Work(
        decodeOnly ? 0 : input,
        output,
        inputs.positive(Setting.DEPTH, 0) + input + output / 2,
        requests,
        Math.max(
            batch,
            Math.min(
                inputs.positive(Setting.CONCURRENCY, UNLIMITED),
                Math.min(requests, MOST_IN_FLIGHT))),
        batch,
        lengthsKnown && Double.isFinite(requests) ? requests / Math.ceil(requests / batch) : batch,
        budget,
        inputs.positive(Setting.REQUEST_RATE, UNLIMITED),
        lengthsKnown ? inputs.positive(Inputs.KV_CAPACITY, Double.NaN) * engines : Double.NaN);
  }
}
