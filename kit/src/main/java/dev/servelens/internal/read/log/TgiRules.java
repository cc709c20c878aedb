package dev.servelens.internal.read.log;

import static dev.servelens.internal.vocabulary.Engines.TGI;

import dev.servelens.internal.read.launch.EngineFlags;
import dev.servelens.internal.record.Failure;
import dev.servelens.internal.record.Request;
import dev.servelens.internal.record.Start;
import dev.servelens.internal.vocabulary.Metric;
import dev.servelens.internal.vocabulary.Setting;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The lines of Text Generation Inference's launcher, shards and router, as text or as JSON. */
final class TgiRules {
  private static final Metric TIME_PER_TOKEN = Metric.other("time_per_token_ms");

  /** The launcher's arguments that bear on speed. The rest hold addresses and credentials. */
  private static final Pattern ARGUMENT =
      Pattern.compile(
          "(?:\\b|(?<=\\\\n))(?<name>model_id|num_shard|quantize|speculate|dtype|kv_cache_dtype|port|cuda_memory_fraction"
              + "|waiting_served_ratio|max_(?:concurrent_requests|input_\\w{6}|(?:batch_)?total_tokens"
              + "|batch_prefill_tokens|waiting_tokens|batch_size)): (?:Some\\((?:\\\\n)?+ *+)?+\\\\?\"?"
              + "(?!None\\b)(?<value>[^\\s\"\\\\,()]{1,400}+)(?=\\\\?\"|[,)])");

  private static final Map<String, String> SETTINGS =
      Map.of("max_total_tokens", Setting.MAX_MODEL_LEN, "speculate", Setting.SPEC_TOKENS);

  private static final Pattern DURATION =
      Pattern.compile(
          "(?<name>total_time|queue_time|inference_time|time_per_token)(?:\\\\?\":\\\\?|[^\"\\s]{1,40}+)\""
              + "(?<value>\\d{1,12}+(?:\\.\\d{1,12}+)?)(?<unit>[^\\d\"]{0,6}?s)\\\\?\"");

  private static final List<String> DURATIONS =
      List.of("total_time", "queue_time", "inference_time", "time_per_token");

  private TgiRules() {}

  static List<Rule> rules() {
    return List.of(
        Rule.of(TGI, "arguments", " Args {", "\"Args {", "mArgs {")
            .matching("(?:text_generation_launcher.{0,40}?|\"message\":\")Args \\{")
            .opening((hit, current) -> true)
            .continued()
            .sample(
                "2026-03-09T11:18:02.100200Z  INFO text_generation_launcher: Args { model_id: \"acme/tiny-7b\", num_shard: Some(2), quantize: None, max_total_tokens: 6000 }")
            .then(TgiRules::arguments),
        Rule.of(TGI, "default", "Default `max_", "Maximum total tokens defaulted to ")
            .matching(
                "(?:Default `(?<name>max_\\w{1,30}+)`|total tokens defaulted) to (?<value>\\d{1,12}+)")
            .sample(
                "2026-03-09T11:18:02.300200Z  INFO text_generation_launcher: Default `max_batch_prefill_tokens` to 3072")
            .then(
                (hit, start) ->
                    set(
                        hit.has("name") ? hit.group("name") : "max_total_tokens",
                        hit.group("value"),
                        hit,
                        start)),
        Rule.of(TGI, "shards", "Sharding model on ")
            .matching("on (?<shards>\\d{1,4}+) processes")
            .sample(
                "2026-03-09T11:18:02.400200Z  INFO text_generation_launcher: Sharding model on 2 processes")
            .sets(Setting.TP, "shards"),
        Rule.of(TGI, "attention", " - Prefix caching ")
            .matching("Using attention (?<name>[\\w-]{1,40}+) - Prefix caching (?<state>\\w{1,5}+)")
            .sample(
                "2026-03-09T11:18:02.200200Z  INFO text_generation_launcher: Using attention flashinfer - Prefix caching true")
            .sets(EngineFlags.ATTENTION_BACKEND, "name")
            .sets(Setting.PREFIX_CACHING, "state"),
        Rule.of(TGI, "kv-blocks", "KV-cache blocks: ")
            .matching("blocks: (?<blocks>\\d{1,12}+), size: (?<size>\\d{1,6}+)")
            .sample(
                "2026-03-09T11:18:40.100200Z  INFO text_generation_launcher: KV-cache blocks: 7100, size: 16")
            .sets(Setting.BLOCK_SIZE, "size")
            .then(
                (hit, start) ->
                    start.readings.putLeast(
                        hit.figure(
                                Metric.KV_CAPACITY_TOKENS,
                                hit.number("blocks") * hit.number("size"))
                            .asDerived())),
        Rule.of(TGI, "kv-capacity", "Setting max batch total tokens to ")
            .matching("tokens to (?<tokens>\\d{1,12}+)")
            .sample(
                "2026-03-09T11:18:44.100200Z  INFO text_generation_router_v3: backends/v3/src/lib.rs:9: Setting max batch total tokens to 113600")
            .then(
                (hit, start) ->
                    start.readings.put(hit.figure(Metric.KV_CAPACITY_TOKENS, "tokens"))),
        Rule.of(TGI, "ready", "Connected")
            .matching(
                "text_generation_router.{0,100}?Connected\\W{0,200}+$|\"Connected\".{0,40}?text_generation_router")
            .as(Rule.Role.ANYTIME)
            .sample(
                "2026-03-09T11:18:45.100200Z  INFO text_generation_router::server: router/src/server.rs:9: Connected")
            .then((hit, start) -> start.ready()),
        Rule.of(TGI, "request", "time_per_token")
            .parsing(TgiRules::durations)
            .sample(
                "2026-03-09T11:20:05.100200Z  INFO generate{total_time=\"2.1004s\" validation_time=\"400µs\" queue_time=\"100ms\" inference_time=\"2s\" time_per_token=\"25ms\" seed=\"None\"}: text_generation_router::server: router/src/server.rs:9: Success")
            .then(TgiRules::request),
        Rule.of(TGI, "method", " encountered an error.")
            .matching("Method (?<name>Warmup|Prefill|Decode) encountered")
            .as(Rule.Role.ANYTIME)
            .sample(
                "2026-03-09T11:20:06.100200Z ERROR text_generation_launcher: Method Decode encountered an error.")
            .then(
                (hit, start) ->
                    start.diagnosis.seenAt(
                        hit.group("name").equals("Warmup")
                            ? Health.Stage.WARM_UP
                            : Health.Stage.SERVING)),
        Rule.of(TGI, "prefill-too-large", "Not enough memory to handle ")
            .as(Rule.Role.ANYTIME)
            .sample(
                "Error: Warmup(Generation(\"Not enough memory to handle 9000 prefill tokens.\"))")
            .then((hit, start) -> start.diagnosis.seenAt(Health.Stage.WARM_UP))
            .then((hit, start) -> start.diagnosis.found(Failure.Kind.OOM, hit)),
        Rule.of(TGI, "killed", "signaled to shutdown with signal ")
            .as(Rule.Role.ANYTIME)
            .sample(
                "2026-03-09T11:20:07.100200Z ERROR shard-manager: text_generation_launcher: Shard process was signaled to shutdown with signal 9 rank=0")
            .then((hit, start) -> start.diagnosis.faulted(hit)),
        Rule.of(
                TGI,
                "death",
                " failed to start",
                " crashed",
                "Webserver Crashed",
                "Error: Shard",
                "Error: WebserverFailed",
                "Error: DownloadError")
            .matching(
                "Shard \\d{1,4}+ (?:failed to start|crashed)|Webserver ?(?:Crashed|Failed)|Error: (?:Shard(?:CannotStart|Failed)|DownloadError)")
            .as(Rule.Role.ANYTIME)
            .sample("2026-03-09T11:20:07.200200Z ERROR text_generation_launcher: Shard 0 crashed")
            .then(
                (hit, start) ->
                    start.diagnosis.presume(
                        hit.text().contains(" crashed") ? Health.Stage.SERVING : Health.Stage.LOADING))
            .then((hit, start) -> start.diagnosis.died(hit)),
        Rule.of(TGI, "stop", "signal received, starting graceful shutdown")
            .as(Rule.Role.ANYTIME)
            .sample(
                "2026-03-09T11:30:00.100200Z  INFO text_generation_router::server: router/src/server.rs:9: signal received, starting graceful shutdown")
            .then((hit, start) -> start.diagnosis.stop()));
  }

  private static void arguments(Hit hit, StartDraft start) {
    ARGUMENT
        .matcher(hit.rest())
        .results()
        .forEach(found -> set(found.group(1), found.group(2), hit, start));
  }

  private static void set(String name, String value, Hit hit, StartDraft start) {
    boolean constant = name.equals("quantize") || name.endsWith("dtype");
    start.readings.set(
        SETTINGS.getOrDefault(name, name), constant ? value.toLowerCase(Locale.ROOT) : value, hit);
  }

  /** In milliseconds, in the order of {@link #DURATIONS}. */
  private static double @Nullable [] durations(String line) {
    double[] values = {Double.NaN, Double.NaN, Double.NaN, Double.NaN};
    Matcher found = DURATION.matcher(line);
    while (found.find()) {
      int places =
          switch (found.group("unit")) {
            case "s" -> 3;
            case "ms" -> 0;
            case "ns" -> -6;
            default -> -3;
          };
      values[DURATIONS.indexOf(found.group("name"))] =
          Double.parseDouble(found.group("value") + "e" + places);
    }
    // The router's other lines about a request carry the same fields.
    boolean finished = line.contains("Success") || !line.contains("text_generation_router");
    return finished && !Double.isNaN(values[0] + values[3]) ? values : null;
  }

  /**
   * Its time per token is the time from the start of the prefill over the tokens generated. That
   * gives their number, and is no TPOT.
   */
  private static void request(Hit hit, StartDraft start) {
    double[] ms = hit.values();
    double tokens = ms[3] > 0 ? Math.rint(ms[2] / ms[3]) : Double.NaN;
    start.traffic.ratio(Start.QUEUE_SHARE).add(ms[1], ms[0], hit);
    start.traffic.ratio(TIME_PER_TOKEN).add(ms[2], tokens, hit);
    start.request(Request.counted(hit.origin(), Double.NaN, tokens, ms[0], ""));
  }
}
