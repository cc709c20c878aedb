package dev.servelens.internal.fit.model;

/**
 * A batching server under one load, for one set of constants. An engine step takes a fixed time,
 * plus a time for each sequence, for each token of context and for each prompt token that it holds.
 */
final class Server {
  /** The model's constants, each with the centre and standard deviation of its log-normal prior. */
  enum Constant {
    STEP(true, 1, 2),
    REQUEST(true, 1, 2),
    SEQUENCE(true, 1 / 200.0, 2),
    CONTEXT(true, 1e-5, 2),
    PREFILL(true, 1 / 200.0, 2),
    ATTENTION(true, 1 / 6e6, 2),
    /** The extra time of a step that holds a chunk of a prompt. */
    CHUNK(true, 0.1, 2),
    /** How the time for each sequence grows with the batch. */
    BATCH_POWER(false, 1, 0.3),
    /** How the chunk time grows with the batch. */
    CHUNK_POWER(false, 1, 0.3),
    /** The share of the last request's latency that lengthens a paced run. */
    TAIL(false, 0.7, 0.5),
    /** The usable share of a reported KV capacity. */
    KV_SHARE(false, 1, 0.15),
    /** The KV capacity where none is reported, as a multiple of the largest demand. */
    KV_GUESS(false, 4, 2),
    /** How abruptly the KV capacity limits the batch. */
    KV_SHARPNESS(false, 6, 0.4),
    /** The time lost to preemption once the KV cache overflows. */
    OVERFLOW(false, 0.02, 1.5),
    /** How many other prompts a new request waits for, or shares a step with. */
    CROWD(false, 1, 0.5),
    CROWD_SHARE(false, 0.5, 1.5);

    final boolean isTime;
    final double centre;
    final double deviation;

    Constant(boolean isTime, double centre, double deviation) {
      this.isTime = isTime;
      this.centre = centre;
      this.deviation = deviation;
    }

    /** Its place in a vector of parameters. */
    @SuppressWarnings("EnumOrdinal") // The vectors never leave the process.
    int slot() {
      return ordinal();
    }
  }

  /** How abruptly a server that falls behind takes over from the client in setting the pace. */
  private static final double PACE_SHARPNESS = 60;

  private final double[] constants;
  private final Work work;
  private final double batch;
  private final double prefill;
  private final double ownTime;
  private final double busyTime;

  /** The constants are in the order of {@link Constant}; times are in seconds. */
  Server(double[] constants, Work work, double largestDemand) {
    this.constants = constants;
    this.work = work;
    double capacity =
        Double.isNaN(work.kvCapacity())
            ? get(Constant.KV_GUESS) * largestDemand
            : get(Constant.KV_SHARE) * work.kvCapacity();
    double sharpness = get(Constant.KV_SHARPNESS);
    double pressure =
        Math.pow(Math.min(1e3, work.waveBatch() * work.context() / capacity), sharpness);
    batch = Math.max(1, work.waveBatch() * Math.pow(1 + pressure, -1 / sharpness));
    double prompt = work.prompt();
    double chunks = prompt / work.budget();
    prefill =
        prompt * (get(Constant.PREFILL) + get(Constant.ATTENTION) * prompt) + chunks * chunkTime();
    ownTime =
        prefill
            + work.output()
                * (get(Constant.SEQUENCE) * Math.pow(batch / 16, get(Constant.BATCH_POWER) - 1)
                    + get(Constant.CONTEXT) * work.context());
    double steps =
        softMax((work.output() + chunks) / batch, (prompt + work.output()) / work.budget());
    double overflow = 1 + get(Constant.OVERFLOW) * (1 - 1 / (1 + pressure));
    busyTime = (get(Constant.STEP) * steps + ownTime + get(Constant.REQUEST) / batch) * overflow;
  }

  /**
   * The seconds between completed requests: the server's pace, or the client's if that is slower.
   */
  double interval() {
    if (Double.isInfinite(work.rate())) {
      return busyTime;
    }
    double paced = 1 / work.rate() + get(Constant.TAIL) * residence() / work.requests();
    double longer = Math.max(busyTime, paced);

    return longer
        * Math.pow(
            1 + Math.pow(Math.min(busyTime, paced) / longer, PACE_SHARPNESS), 1 / PACE_SHARPNESS);
  }

  /** The seconds that a request spends in the batch, by Little's law. */
  double residence() {
    double full = batch * busyTime;
    if (Double.isInfinite(work.rate())) {
      return full;
    }
    double alone = get(Constant.STEP) * work.output() + get(Constant.REQUEST) + ownTime;
    return Math.min(full, alone / Math.max(1 - work.rate() * ownTime, 1e-3));
  }

  /** The seconds that a request waits for a place in the batch. */
  double queueing() {
    double waiting =
        Math.max(0, work.clients() - Math.max(batch, work.batch() * batch / work.waveBatch()));
    double overload = Math.max(0, 1 - 1 / (work.rate() * busyTime));
    double backlog =
        Double.isFinite(work.requests())
            ? overload * Math.max(0, work.requests() - batch) / 2
            : overload > 0 ? waiting : 0;
    return Math.min(waiting, backlog) * busyTime;
  }

  double firstToken() {
    double chunks = 1 + work.prompt() / work.budget();
    return queueing() + (get(Constant.STEP) * chunks + prefill) * (1 + crowd());
  }

  double perToken() {
    return Math.max(residence() - prefill, get(Constant.STEP) * work.output()) / work.output();
  }

  /** A step that only decodes. */
  double quietStep() {
    return get(Constant.STEP) + running() * (ownTime - prefill) / work.output();
  }

  /** A step that also holds as much of other requests' prompts as the budget allows. */
  double busyStep() {
    double others = 1 - 1 / running();
    double tokens = 1 / softMax(1 / work.budget(), 1 / Math.max(1, work.prompt() * (1 + crowd())));
    return quietStep()
        + others
            * (chunkTime()
                + tokens * (get(Constant.PREFILL) + get(Constant.ATTENTION) * work.prompt()));
  }

  private double running() {
    return Math.max(1, residence() / interval());
  }

  private double crowd() {
    return get(Constant.CROWD_SHARE) * Math.pow(running() - 1, 0.7 * get(Constant.CROWD));
  }

  private double chunkTime() {
    return get(Constant.CHUNK) * Math.pow(batch, get(Constant.CHUNK_POWER) - 1);
  }

  private double get(Constant constant) {
    return constants[constant.slot()];
  }

  /** The larger of two, rounded off where they meet. */
  private static double softMax(double a, double b) {
    double a4 = a * a * a * a;
    double b4 = b * b * b * b;
    return Math.sqrt(Math.sqrt(Math.sqrt(a4 * a4 + b4 * b4)));
  }
}
