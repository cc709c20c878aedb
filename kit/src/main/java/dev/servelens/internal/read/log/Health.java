package dev.servelens.internal.read.log;

import dev.servelens.internal.record.Failure;
import dev.servelens.internal.record.Start;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows a start's health and picks the root cause of its end. One cause is repeated by every rank
 * and traceback and then buried under its consequences, and many errors are survived.
 */
final class Health {
  /** After this many signs of work, an error was survived rather than reported late. */
  private static final int SIGNS_OF_RECOVERY = 3;

  private static final List<String> REFUSING =
      List.of(
          "not supported",
          "not currently supported",
          "not yet supported",
          "not support",
          "n't support",
          "unsupported",
          "only support",
          "not compatible",
          "incompatible",
          "divisible",
          "is larger than",
          "is smaller than",
          "must be",
          "does not recognize this architecture",
          "does not match the quantization");

  /** Errors in finding a model or in a socket use the same words. */
  private static final List<String> NOT_REFUSING =
      List.of("oserror", "repo id", "typeerror", "importerror", "zmqerror");

  /** What a server was doing. */
  enum Stage {
    UNKNOWN,
    WEIGHTS,
    /** Between its weights and its first request: profiling, the cache and the graphs. */
    WARM_UP,
    /** One of those two. */
    LOADING,
    SERVING
  }

  /** A failure's kind, the line that shows it, and when it came. */
  record Cause(Failure.Kind kind, Hit line, Stage stage) {}

  private Stage stage = Stage.UNKNOWN;

  private boolean guessed;
  private boolean ready;
  private boolean stopped;
  private boolean refused;
  private int signsOfWork;
  private @Nullable Cause specific;
  private @Nullable Hit timeout;
  private @Nullable Hit fault;
  private @Nullable Hit warning;
  private @Nullable Hit death;
  private @Nullable Hit exception;
  private @Nullable Hit uncaught;
  private boolean exceptionIsLast;
  private boolean exceptionExplainsDeath;

  void ready() {
    if (!ready) {
      recovered();
    }
    ready = true;
  }

  /** It is known to have begun this stage. */
  void enter(Stage next) {
    // Ollama goes on with other models, and a death keeps the stage at which it came.
    if (death == null) {
      stage = next;
    }
  }

  /** The weights are in, though no line may have said so. */
  void pastWeights() {
    enter(stage == Stage.WEIGHTS ? Stage.LOADING : stage);
  }

  /** A traceback or a last word shows the stage, which is all that an excerpt may have. */
  void seenAt(Stage shown) {
    stage = ready ? stage : shown;
    presume(shown);
  }

  /** The stage that is likeliest, for where nothing shows one. */
  void presume(Stage likely) {
    guessed |= stage == Stage.UNKNOWN && likely == Stage.LOADING;
    stage = stage == Stage.UNKNOWN ? likely : stage;
    // "While loading" is a guess, which a traceback below it makes exact.
    if (specific != null
        && (specific.stage() == Stage.UNKNOWN
            || (guessed && likely != Stage.SERVING && specific.stage() == Stage.LOADING))) {
      specific = new Cause(specific.kind(), specific.line(), likely);
    }
  }

  /** A statistics line or a finished request; {@code working} when it shows tokens being made. */
  void served(boolean working) {
    ready = true;
    if (working && ++signsOfWork == SIGNS_OF_RECOVERY) {
      recovered();
    }
  }

  /** It is well, so the errors so far were survived, unless it was seen to die. */
  void recovered() {
    if (death != null || (specific != null && specific.kind() == Failure.Kind.BAD_ARGUMENT)) {
      return;
    }
    refused = false;
    specific = null;
    timeout = null;
    fault = null;
    warning = null;
    exception = null;
    uncaught = null;
  }

  /** Loading went on, so an earlier exception was not the process's last word. */
  void progressed() {
    exceptionIsLast = false;
    uncaught = null;
  }

  /** Someone asked it to stop; what is printed while it does is no failure. */
  void stop() {
    stopped = true;
    // Frames without an exception are those of a task that the interrupt cancelled.
    uncaught = uncaught == exception ? uncaught : null;
  }

  void refuse(Failure.Kind kind, Hit line) {
    if (specific == null) {
      signsOfWork = 0;
      specific = new Cause(kind, line, stage);
      refused = true;
    }
  }

  /** A line that names a cause of a known kind. */
  void found(Failure.Kind kind, Hit line) {
    if (isNews(line)) {
      if (kind == Failure.Kind.NCCL_TIMEOUT) {
        timeout = timeout == null ? line : timeout;
      } else if (specific == null) {
        specific = new Cause(kind, line, stage);
      } else if (specific.kind() == kind && specific.line().follows("raise ")) {
        // A traceback shows the source of its message before the message.
        specific = new Cause(kind, line, specific.stage());
      }
    }
  }

  /** A fatal error of no known kind that says what went wrong, such as a CUDA fault. */
  void faulted(Hit line) {
    if (isNews(line) && fault == null && timeout == null) {
      Hit earlier = warning != null || exception == null || isBare(exception) ? warning : exception;
      fault = earlier != null && line.text().contains("due to a previous error") ? earlier : line;
    }
  }

  /** A line that says that the engine is gone, but not why. */
  void died(Hit line) {
    if (isNews(line) && death == null) {
      death = line;
    }
  }

  /** A parent notices a death only after the process has printed its last words. */
  void foundDead(Hit line) {
    exceptionExplainsDeath |= exceptionIsLast && isOfConcern(line);
    died(line);
  }

  /** Engines announce a death and then print its traceback; a bare script ends with its own. */
  void raised(Hit line) {
    // The front end's sockets fail once the engine behind them has.
    boolean consequence = exceptionIsLast && line.text().contains("ZMQError");
    if (!consequence && (!exceptionExplainsDeath || spellsOut(line)) && isNews(line)) {
      exception = line;
      exceptionIsLast = true;
      exceptionExplainsDeath = death != null && !line.text().contains("validation error");
    }
  }

  /** Whether it is the last exception raised again, with the message which that one lacked. */
  private boolean spellsOut(Hit line) {
    return exception != null
        && isBare(exception)
        && line.text().contains(QuotedLine.of(exception.text()).text() + ": ");
  }

  private static boolean isBare(Hit exception) {
    return exception.text().stripTrailing().endsWith("Error");
  }

  /** The last exception was a request's, which the web server catches. */
  void handled() {
    exceptionIsLast = false;
  }

  /** A library's complaint, which is a cause only if a later error refers to it. */
  void warned(Hit line) {
    warning = warning == null ? line : warning;
  }

  /** The last line of a traceback that nothing in the engine was left to catch. */
  void uncaught(Hit line) {
    if (isNews(line)) {
      uncaught = line;
    }
  }

  /** Whether an error on this line is more than a warning, or than the noise of shutting down. */
  boolean isOfConcern(Hit line) {
    return !(stopped
        || line.follows("WARNING")
        || line.follows("DEBUG")
        || line.follows("level=WARN"));
  }

  private boolean isNews(Hit line) {
    boolean news = isOfConcern(line);
    signsOfWork = news ? 0 : signsOfWork;
    return news;
  }

  boolean isReady() {
    return ready;
  }

  boolean isStopped() {
    return stopped;
  }

  boolean hasRaised() {
    return exceptionIsLast;
  }

  /** Whether it has stopped or shown an error that is likely to be its end. */
  boolean isOver() {
    return stopped || specific != null || death != null || fault != null || timeout != null;
  }

  /**
   * The root cause, if it failed.
   *
   * @param identified whether these are known to be a server's lines; any program can raise
   * @param outlivesModels whether the server goes on when a model dies, as Ollama does
   */
  Optional<Cause> cause(boolean identified, boolean outlivesModels) {
    if (specific != null) {
      return Optional.of(specific);
    }
    if (timeout != null && fault == null) {
      return Optional.of(new Cause(Failure.Kind.NCCL_TIMEOUT, timeout, stage));
    }
    boolean fatal = death != null || (identified && !ready && exceptionIsLast);
    Hit line =
        Stream.of(fault, fatal ? exception : null, death, uncaught)
            .filter(Objects::nonNull)
            .findFirst()
            .orElse(null);
    if (line == null) {
      return Optional.empty();
    }
    if (stage == Stage.SERVING || (ready && !outlivesModels)) {
      return Optional.of(new Cause(Failure.Kind.ENGINE_DEAD, line, Stage.SERVING));
    }
    String text = line.text().toLowerCase(Locale.ROOT);
    boolean unsupported =
        line != fault
            && NOT_REFUSING.stream().noneMatch(text::contains)
            && REFUSING.stream().anyMatch(text::contains);
    return Optional.of(
        new Cause(unsupported ? Failure.Kind.UNSUPPORTED_CONFIG : Failure.Kind.OTHER, line, stage));
  }

  Start.Outcome outcome(Optional<Cause> cause) {
    if (cause.isPresent()) {
      boolean served = ready || cause.get().stage() == Stage.SERVING;
      return served && !refused ? Start.Outcome.CRASHED : Start.Outcome.FAILED;
    }
    return ready ? Start.Outcome.READY : Start.Outcome.UNKNOWN;
  }
}
