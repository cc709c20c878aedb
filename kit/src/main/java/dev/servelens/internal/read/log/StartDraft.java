package dev.servelens.internal.read.log;

import dev.servelens.internal.record.Basis;
import dev.servelens.internal.record.Failure;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Request;
import dev.servelens.internal.record.Samples;
import dev.servelens.internal.record.Settings;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.vocabulary.Engines;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A start while its lines are being read. */
final class StartDraft {
  /** How far into a line its process tags and time may reach. */
  static final int LONGEST_PREFIX = 120;

  final LogFacts readings = new LogFacts();
  final Traffic traffic = new Traffic();
  final StartSpan window = new StartSpan();
  final Health diagnosis = new Health();
  final Traceback traceback = new Traceback(diagnosis);
  final RequestErrors errors = new RequestErrors();
  final Tally nans = new Tally();
  final Stall stall = new Stall();
  final Placement placement = new Placement();
  final VllmState vllm = new VllmState();
  final SglangState sglang = new SglangState();
  final LlamaLoads llama = new LlamaLoads();
  final LlamaTimings timings = new LlamaTimings();
  private @Nullable String engine;
  private Origin origin = Origin.NONE;
  private int number;

  void open(int position) {
    number = position;
    diagnosis.presume(Health.Stage.LOADING);
  }

  int number() {
    return number;
  }

  /** Notes a line of this start. */
  void see(Hit hit) {
    if (!origin.isKnown()) {
      origin = hit.origin();
    }
    // An excerpt may show the llama.cpp inside Ollama before it shows Ollama.
    boolean host =
        is(Engines.LLAMA_CPP) && Engines.OLLAMA.equals(hit.rule().engine()) && !hasServed();
    if (engine == null || host) {
      engine = hit.rule().engine();
    }
    if (hit.rule().role() != Rule.Role.ANYTIME) {
      diagnosis.progressed();
    }
    window.add(hit.stamp());
  }

  void name(String known) {
    engine = known;
  }

  boolean is(String other) {
    return other.equals(engine);
  }

  /**
   * Whether the line could be this engine's. Engines borrow each other's code, and its messages.
   */
  boolean accepts(Hit hit) {
    String other = hit.rule().engine();
    return engine == null || other == null || is(other) || hosts(hit);
  }

  /** Whether the line is from the llama.cpp that runs inside Ollama. */
  boolean hosts(Hit hit) {
    return is(Engines.OLLAMA) && Engines.LLAMA_CPP.equals(hit.rule().engine());
  }

  /** Whether it is past the point at which a process prints its first lines. */
  boolean isUnderWay() {
    return diagnosis.isReady()
        || diagnosis.isOver()
        || !traffic.isEmpty()
        || readings.has(Metric.KV_CAPACITY_TOKENS)
        || vllm.hasBlocks()
        || llama.hasContext();
  }

  /** Whether it has finished loading, so that later start-up lines are another process's. */
  boolean isSettled() {
    return diagnosis.isReady() && (!traffic.isEmpty() || readings.has(Metric.KV_CAPACITY_TOKENS));
  }

  /** Whether it surely got its port. Uvicorn says that it is ready before it binds. */
  boolean hasServed() {
    boolean bound = diagnosis.isReady() && (is(Engines.OLLAMA) || is(Engines.LLAMA_CPP));
    return bound || !traffic.isEmpty() || diagnosis.isStopped();
  }

  /** Whether a line from early in a process's life must be the next process's. */
  boolean isPast(Hit early) {
    if (vllm.isServer()) {
      // Its processes rebuild their configuration, and print it again, until it is ready.
      return diagnosis.isReady() || diagnosis.isOver();
    }
    return isUnderWay() && !hosts(early);
  }

  void ready() {
    if (!diagnosis.isReady()) {
      traceback.forget();
      errors.forget();
    }
    diagnosis.ready();
    diagnosis.enter(Health.Stage.SERVING);
  }

  /** Opens the next row of the samples, with the line's output rate or NaN. */
  Samples.Builder sample(Hit hit, double outputTps) {
    if (!Double.isNaN(outputTps)) {
      diagnosis.served(outputTps > 0);
    }
    diagnosis.enter(Health.Stage.SERVING);
    return traffic
        .samples
        .add(hit.origin().line(), window.timeOfSample(hit.stamp()))
        .set(Samples.Field.OUTPUT_TPS, outputTps);
  }

  /** Only a server with requests to run preempts any. */
  void preempting() {
    diagnosis.served(false);
    diagnosis.enter(Health.Stage.SERVING);
  }

  void request(Request request) {
    traffic.requests.add(request);
    diagnosis.enter(Health.Stage.SERVING);
    // Ollama outlives a model that fails, and goes on with another.
    diagnosis.served(!is(Engines.OLLAMA));
  }

  /**
   * The start; empty for lines before any start that say nothing worth a row. The file's head
   * suggests the engine if no line named it.
   */
  Optional<Start> finish(String head, boolean ofServer) {
    traceback.end(null);
    boolean identified =
        ofServer || number > 0 || !traffic.isEmpty() || !readings.figures().isEmpty();
    String name = engine != null ? engine : Signatures.likelyEngine(head);
    Optional<Health.Cause> cause = diagnosis.cause(identified, Engines.OLLAMA.equals(name));
    if (cause.isEmpty()) {
      cause =
          stall
              .report(readings, window.last())
              .map(line -> new Health.Cause(Failure.Kind.STALLED, line, Health.Stage.SERVING));
    }
    if (cause.isEmpty()) {
      traceback.report(readings);
    }
    errors.report(readings, cause.isPresent());
    nans.report(Start.NAN_LINES, readings);
    llama.onHostAlone().ifPresent(placement::allOnHost);
    llama.report(readings, cause.isPresent());
    placement.report(readings);
    vllm.report(readings);
    LmdeployRules.report(readings);
    traffic.report(readings);
    if (!identified && cause.isEmpty() && readings.figures().isEmpty()) {
      return Optional.empty();
    }
    Settings settings = readings.settings().put(Setting.ENGINE, name, Basis.LOG, origin).build();
    return Optional.of(
        new Start(
            origin,
            number,
            diagnosis.outcome(cause),
            window.first(),
            window.last(),
            settings,
            readings.figures(),
            traffic.samples.build(window.clock()),
            traffic.requests,
            cause.map(found -> Remedies.failure(found, number, settings, readings)).orElse(null),
            false));
  }
}
