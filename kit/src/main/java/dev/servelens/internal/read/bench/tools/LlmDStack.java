package dev.servelens.internal.read.bench.tools;

import dev.servelens.internal.read.Json;
import dev.servelens.internal.read.bench.RunDraft;
import dev.servelens.internal.vocabulary.Engines;
import dev.servelens.internal.vocabulary.Setting;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The servers that a report of llm-d-benchmark describes. */
final class LlmDStack {
  private static final List<String> PARALLELISM = List.of("tp", "pp", "dp", "ep");
  private static final int DIGITS_OF_A_HASH = 8;

  /** Some like servers: one in schema 0.1, and any number since. */
  private record Servers(String role, double count, Json accelerator, Json engine, Json args) {
    double gpus() {
      Json pods = accelerator.at("parallelism", "workers");
      return count * accelerator.get("count").number() * (pods.number() > 0 ? pods.number() : 1);
    }
  }

  private LlmDStack() {}

  static void put(RunDraft run, Json scenario) {
    List<Servers> all = new ArrayList<>();
    Json model = scenario.at("model", "name");
    List<Json> accelerators = scenario.at("host", "accelerator").items();
    for (int i = 0; i < accelerators.size(); i++) {
      Json engine = scenario.at("platform", "engine").item(i);
      String role = scenario.at("host", "type").item(i).text();
      all.add(new Servers(role, 1, accelerators.get(i), engine.get("name"), engine.get("args")));
    }
    for (Json component : scenario.get("stack").items()) {
      Json about = component.get("standardized");
      if (about.get("kind").text().equals("inference_engine")) {
        model = model.or(about.at("model", "name"));
        all.add(
            new Servers(
                about.get("role").text(),
                about.get("replicas").number(),
                about.get("accelerator"),
                about.get("tool"),
                component.at("native", "args")));
      } else if (component.at("native", "config").has("plugins")) {
        // Runs that differ only in how requests are routed are not repeats.
        String hash = component.at("metadata", "cfg_id").text();
        run.fixed(
            "arg.router_config",
            "#" + hash.substring(0, Math.min(hash.length(), DIGITS_OF_A_HASH)));
      }
    }
    run.setting(Setting.MODEL, model.text().equals("unknown") ? Json.MISSING : model);
    all.removeIf(servers -> !(servers.gpus() > 0));
    if (!all.isEmpty()) {
      put(run, all);
    }
  }

  /** Where prefill has its own servers, the plain settings are those of decoding. */
  private static void put(RunDraft run, List<Servers> all) {
    Map<Boolean, List<Servers>> byRole =
        all.stream().collect(Collectors.partitioningBy(each -> each.role().equals("prefill")));
    List<Servers> prefill = byRole.getOrDefault(true, List.of());
    List<Servers> decode = byRole.getOrDefault(false, List.of());
    run.fixed(Setting.GPUS, all.stream().mapToDouble(Servers::gpus).sum())
        .fixed(prefill.isEmpty() ? "arg.replicas" : "arg.decode_servers", count(decode));
    if (!prefill.isEmpty()) {
      run.fixed("arg.prefill_servers", count(prefill))
          .positive("arg.prefill_tp", prefill.get(0).accelerator().at("parallelism", "tp"));
    }
    Servers main = (decode.isEmpty() ? prefill : decode).get(0);
    Json hardware = main.accelerator().get("model");
    run.setting(
            Setting.HARDWARE,
            List.of("", "auto", "unknown").contains(hardware.text()) ? Json.MISSING : hardware)
        .engine(Engines.isKnown(main.engine().text()) ? main.engine() : Json.MISSING);
    PARALLELISM.forEach(name -> run.positive(name, main.accelerator().at("parallelism", name)));
    main.args()
        .fields()
        .forEach(
            (flag, value) -> {
              // The deployment fills in variables only later.
              if (!value.text().contains("$") && !value.text().contains("REPLACE_")) {
                run.flag(Engines.VLLM, flag, value.or(Json.string(main.args().line(), "true")));
              }
            });
  }

  private static double count(List<Servers> servers) {
    return servers.stream().mapToDouble(Servers::count).sum();
  }
}
