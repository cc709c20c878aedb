package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.RequestLog;
import dev.servelens.internal.read.bench.Requests;
import dev.servelens.internal.read.bench.Results;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.read.bench.Shape;
import dev.servelens.internal.read.bench.Tool;
import dev.servelens.internal.record.Origin;
import dev.servelens.internal.record.Request;
import dev.servelens.internal.vocabulary.Engines;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import dev.servelens.internal.vocabulary.Stat;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/**
 * Saved answers of an OpenAI-style server, of llama.cpp's own endpoint or of Ollama, whole or
 * streamed. A file makes one run for each model. Their times are the server's own.
 */
public final class Responses implements Shape {
  private static final double NANOS_IN_A_MILLI = 1e6;
  private static final String NO_MODEL = "gpt-3.5-turbo";

  private final Map<String, List<Answer>> byModel = new LinkedHashMap<>();
  private final List<Origin> errors = new ArrayList<>();
  private boolean ollama = true;
  private String streamId = "";
  private String streamReason = "";

  private record Answer(
      Request request,
      double inputTps,
      double drafted,
      double accepted,
      double reasoning,
      Json created) {}

  @Override
  public boolean recognises(Json record) {
    Json body = body(record);
    return body.has("choices", "usage")
        || body.has("choices", "object")
        || (body.get("usage").has("output_tokens") && body.has("object"))
        || body.get("timings").has("predicted_n")
        || body.has("eval_count", "eval_duration", "done")
        || body.has("model", "created_at", "done")
        || (body.get("error").has("message") && body.fields().size() == 1);
  }

  @Override
  public void read(Json record, Results out) {
    Json body = body(record);
    Origin origin = out.origin(record.line());
    if (body.get("error").isObject()) {
      errors.add(origin);
      return;
    }
    // Ollama's last chunk says all, and a reply without counts only loaded the model.
    if (body.has("done") && !body.has("eval_count")) {
      return;
    }
    ollama &= body.has("eval_duration");
    String id = body.get("id").text();
    boolean sameStream = !id.isEmpty() && id.equals(streamId) && isChunk(body);
    String reason = reason(body);
    streamReason = sameStream && reason.isEmpty() ? streamReason : reason;
    List<Answer> answers = byModel.computeIfAbsent(model(body), model -> new ArrayList<>());
    // A stream's later chunks restate the same request with more known about it.
    Answer earlier = sameStream && !answers.isEmpty() ? answers.remove(answers.size() - 1) : null;
    streamId = id;
    Json timings = body.get("timings");
    boolean counted = body.first("usage", "timings", "eval_count").isPresent();
    answers.add(
        earlier != null && !counted && reason.isEmpty()
            ? earlier
            : new Answer(
                request(body, origin, streamReason),
                inputTps(body),
                timings.get("draft_n").number(),
                timings.get("draft_n_accepted").number(),
                body.get("usage")
                    .first("completion_tokens_details", "output_tokens_details")
                    .or(body.get("usage"))
                    .get("reasoning_tokens")
                    .number(),
                body.first("created", "created_at")));
  }

  /** The chunks of a text completion are named as a whole one is. */
  private boolean isChunk(Json body) {
    String object = body.get("object").text();
    return object.endsWith("chunk")
        || (object.equals("text_completion")
            && (streamReason.isEmpty() || body.get("choices").items().isEmpty()));
  }

  @Override
  public void finish(Results out) {
    byModel.forEach(
        (model, answers) -> {
          RequestLog log = new RequestLog();
          answers.forEach(answer -> log.add(answer.request()));
          // An error names no model, so it is counted only where there is one.
          if (byModel.size() == 1) {
            errors.forEach(
                origin ->
                    log.add(
                        Requests.timed(
                            origin, Double.NaN, Double.NaN, Double.NaN, Double.NaN, true)));
          }
          RunDraft run =
              log.summarise(out.begin(Tool.RESPONSES, log.line()).fixed(Setting.MODEL, model))
                  .derived(
                      Metric.INPUT_TPS,
                      Stat.MEAN,
                      answers.stream()
                          .mapToDouble(Answer::inputTps)
                          .filter(Double::isFinite)
                          .average()
                          .orElse(Double.NaN))
                  .derived(
                      Metric.SPEC_ACCEPT_RATE,
                      Stat.VALUE,
                      total(answers, Answer::accepted) / total(answers, Answer::drafted))
                  .derived(
                      Metric.other("reasoning_tokens"),
                      Stat.MEAN,
                      answers.stream()
                          .mapToDouble(Answer::reasoning)
                          .filter(Double::isFinite)
                          .average()
                          .orElse(Double.NaN))
                  .ended(answers.get(answers.size() - 1).created());
          out.add(ollama ? run.fixed(Setting.ENGINE, Engines.OLLAMA) : run);
        });
  }

  /** The run of one of Ollama's replies. */
  static RunDraft alone(Json reply, Results out) {
    RequestLog log = new RequestLog();
    log.add(request(reply, out.origin(reply.get("eval_count").line()), ""));
    RunDraft run = log.summarise(out.begin(Tool.RESPONSES, reply.get("eval_count").line()));
    // How long one answer happened to be is no workload.
    run.run().settings().remove(Setting.INPUT_LEN).remove(Setting.OUTPUT_LEN);
    return run.fixed(Setting.ENGINE, Engines.OLLAMA)
        .setting(Setting.MODEL, reply.get("model"))
        .derived(Metric.INPUT_TPS, Stat.MEAN, inputTps(reply));
  }

  /** Where no model was asked for, llama.cpp's server once gave OpenAI's name. */
  private static String model(Json body) {
    String model = body.get("model").text();
    return body.has("timings") && model.equals(NO_MODEL) ? "" : model;
  }

  private static double inputTps(Json body) {
    // Of a cached prompt the last token is computed again, which is one step of decoding.
    if (body.at("timings", "prompt_n").number() == 1) {
      return Double.NaN;
    }
    return body.has("timings")
        ? body.at("timings", "prompt_per_second").number()
        : body.get("prompt_eval_count").number()
            / millis(body, "prompt_eval_duration")
            * RunDraft.SECONDS;
  }

  /** What an answer says of its own request. */
  public static Request request(Json body, Origin origin, String reason) {
    Json usage = body.get("usage");
    Json timings = body.get("timings");
    Json cached =
        usage
            .first("prompt_tokens_details", "input_tokens_details")
            .get("cached_tokens")
            .or(usage.get("prompt_cache_hit_tokens"))
            .or(timings.get("cache_n"));
    Json input =
        usage
            .first("prompt_tokens", "input_tokens")
            .or(body.first("tokens_evaluated", "prompt_eval_count"));
    double output =
        usage
            .first("completion_tokens", "output_tokens")
            .or(timings.get("predicted_n"))
            .or(body.get("eval_count"))
            .number();
    double prefill =
        timings.isPresent()
            ? timings.get("prompt_ms").number()
            : millis(body, "prompt_eval_duration");
    double decode =
        timings.isPresent() ? timings.get("predicted_ms").number() : millis(body, "eval_duration");
    double speed =
        output > 1 && decode > 0
            ? timings
                .get("predicted_per_second")
                .or(Json.number(0, output / decode * RunDraft.SECONDS, ""))
                .number()
            : Double.NaN;
    double uncomputed = input.number() - timings.get("prompt_n").number();
    // Ollama's total includes loading the model.
    double served = millis(body, "total_duration") - millis(body, "load_duration");
    return new Request(
        origin,
        input.isNumber()
            ? input.number()
            : timings.get("prompt_n").number() + (cached.isNumber() ? cached.number() : 0),
        output,
        !cached.isNumber() && uncomputed > 0 ? uncomputed : cached.number(),
        prefill,
        RunDraft.SECONDS / speed,
        served > 0 ? served : prefill + decode,
        speed,
        Requests.reason(reason),
        false);
  }

  private static String reason(Json body) {
    String reason =
        body.get("choices")
            .item(0)
            .get("finish_reason")
            .or(body.first("done_reason", "stop_type"))
            .or(body.at("incomplete_details", "reason"))
            .text();
    return switch (reason) {
      case "limit", "max_output_tokens" -> "length";
      case "eos", "word" -> "stop";
      default -> reason;
    };
  }

  /** A proxy saves the answer beside its request. */
  private static Json body(Json record) {
    Json response = record.get("response");
    return response.get("body").isObject()
        ? response.get("body")
        : response.isObject() ? response : record;
  }

  private static double millis(Json body, String key) {
    return body.get(key).number() / NANOS_IN_A_MILLI;
  }

  private static double total(List<Answer> answers, ToDoubleFunction<Answer> count) {
    return answers.stream().mapToDouble(count).filter(Double::isFinite).sum();
  }
}
