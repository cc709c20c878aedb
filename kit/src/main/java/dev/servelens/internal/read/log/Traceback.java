package dev.servelens.internal.read.log;

import dev.servelens.internal.record.Start;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Follows a start's Python tracebacks. Their frames tell, whatever the exception is called, whose
 * it was, what the engine was doing, and whether anything was left to catch it.
 */
final class Traceback {
  private static final String FRAME = "traceback.frame";

  private static final Pattern ENGINE =
      Pattern.compile(
          "/(?:vllm/(?!setup|benchmarks/|examples/|tests/|tools/|collect_env)|vllm_[a-z]++/(?!tests/)|sglang/(?:srt/|launch_server)"
              + "|lmdeploy/|tensorrt_llm/|text_generation_server/)[\\w/]*+\\.py$");

  /** The engines' packages hold their benchmark clients too. */
  private static final Pattern CLIENT =
      Pattern.compile("benchmarks/serve|bench(?:mark)?_serving|_request_func");

  /** The web server, and the engines' handlers, which catch and log what a request raises. */
  private static final Pattern WEB_SERVER =
      Pattern.compile("/(?:starlette|fastapi)/|/entrypoints/[\\w/]{0,60}?serving\\w*+\\.py");

  /** The outermost frames of a process. */
  private static final List<String> TOPS =
      List.of("<module>", "_run_module_as_main", "worker_busy_loop");

  /** How the functions of each stage begin. */
  private static final Map<Health.Stage, List<String>> FUNCTIONS =
      Map.of(
          Health.Stage.WEIGHTS,
          List.of("load_model", "create_weights", "_create_weight", "load_weights", "get_model"),
          Health.Stage.WARM_UP,
          List.of(
              "profile_run",
              "determine_available_memory",
              "determine_num_available_blocks",
              "initialize_kv_cache",
              "_allocate_kv_cache",
              "compile_or_warm_up_model",
              "capture_model",
              "init_memory_pool",
              "init_cuda_graphs",
              "init_device_graphs",
              "warmup"),
          Health.Stage.SERVING,
          List.of(
              "run_busy_loop",
              "run_engine_loop",
              "engine_step",
              "event_loop_",
              "forward_thread_func",
              "sample_tokens"));

  private final Health health;
  private final Tally survived = new Tally();
  private @Nullable Hit last;
  private boolean ofEngine;
  private boolean ofClient;
  private boolean ofRequest;
  private boolean vital;

  Traceback(Health health) {
    this.health = health;
  }

  static List<Rule> rules() {
    return List.of(
        Rule.common("traceback", "Traceback (most recent call last)")
            .sample("Traceback (most recent call last):"),
        Rule.common(FRAME, "\", line ")
            .matching("\"(?<path>[^\"]{1,600}+)\", line \\d{1,6}+, in (?<function>[\\w<>]{1,200}+)")
            .sample("  File \"/opt/engine/worker.py\", line 9, in load_model"));
  }

  /** Takes each of the start's lines after its rule has; any but a frame ends the traceback. */
  void see(Hit hit) {
    if (hit.rule().name().equals(FRAME)) {
      frame(hit);
    } else {
      end(null);
    }
  }

  private void frame(Hit hit) {
    String path = hit.group("path").replace('\\', '/');
    String function = hit.group("function");
    vital |=
        last == null && (TOPS.contains(function) || path.endsWith("multiprocessing/process.py"));
    ofEngine |= ENGINE.matcher(path).find();
    ofClient |= CLIENT.matcher(path).find();
    ofRequest |= !vital && !function.contains("init") && WEB_SERVER.matcher(path).find();
    // Nothing catches what goes wrong inside a model.
    vital |= !ofRequest && function.startsWith("forward") && ENGINE.matcher(path).find();
    // Early vLLM steps its engine inside a request, and never gets over an error there.
    if (path.endsWith("llm_engine.py") && function.startsWith("step") && ofRequest) {
      vital = true;
      health.seenAt(Health.Stage.SERVING);
    }
    last = hit;
    FUNCTIONS.forEach(
        (stage, names) -> {
          if (names.stream().anyMatch(function::startsWith)) {
            health.seenAt(stage);
            vital |= !ofRequest;
          }
        });
  }

  /** Ends the open traceback with its exception, or without where that was cut off. */
  void end(@Nullable Hit exception) {
    if (last == null) {
      return;
    }
    Hit line = exception == null ? last : exception;
    if (!ofClient && health.isOfConcern(line)) {
      if (ofEngine && vital) {
        health.uncaught(line);
      } else if (ofEngine || (ofRequest && health.isReady())) {
        survived.add(line);
      }
      if (ofRequest && !vital) {
        health.handled();
      }
    }
    last = null;
    ofEngine = false;
    ofClient = false;
    ofRequest = false;
    vital = false;
  }

  /** What a server prints on its way up, such as a missing extra, costs no request. */
  void forget() {
    survived.clear();
  }

  /** How many the server went on after. */
  void report(LogFacts into) {
    survived.report(Start.TRACEBACKS, into);
  }
}
