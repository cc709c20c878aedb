package dev.servelens.internal.vocabulary;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** The names of settings, and the part that each plays in telling runs apart. */
public final class Setting {
  public static final String ENGINE = "engine";
  public static final String ENGINE_VERSION = "engine_version";
  public static final String MODEL = "model";
  public static final String HARDWARE = "hardware";
  public static final String WORKLOAD = "workload";
  public static final String GPUS = "gpus";
  public static final String TP = "tp";
  public static final String PP = "pp";
  public static final String DP = "dp";
  public static final String EP = "ep";
  public static final String CONCURRENCY = "concurrency";
  public static final String REQUEST_RATE = "request_rate";
  public static final String NUM_PROMPTS = "num_prompts";
  public static final String INPUT_LEN = "input_len";
  public static final String OUTPUT_LEN = "output_len";
  public static final String DEPTH = "depth";
  public static final String MAX_NUM_SEQS = "max_num_seqs";
  public static final String MAX_NUM_BATCHED_TOKENS = "max_num_batched_tokens";
  public static final String GPU_MEMORY_UTILIZATION = "gpu_memory_utilization";
  public static final String MAX_MODEL_LEN = "max_model_len";
  public static final String BLOCK_SIZE = "block_size";
  public static final String KV_CACHE_DTYPE = "kv_cache_dtype";
  public static final String QUANTIZATION = "quantization";
  public static final String CHUNKED_PREFILL = "chunked_prefill";
  public static final String PREFIX_CACHING = "prefix_caching";
  public static final String NUM_SCHEDULER_STEPS = "num_scheduler_steps";
  public static final String SPEC_TOKENS = "spec_tokens";

  /** The start of the name of any other flag. */
  public static final String ARG = "arg.";

  /** The start of the name of a user's own label on runs. Tables show it without this. */
  public static final String TAG = "tag.";

  /** Which of several joined studies a run is from. It alone of the tags tells servers apart. */
  public static final String STUDY = TAG + "study";

  /** The client's dataset, such as {@code random} or {@code sharegpt}. */
  public static final String DATASET = "arg.dataset";

  /** A length of which it is not said whether it is a prompt's or a limit. */
  public static final String CONTEXT = "arg.context";

  /** What a result calls its engine, where that says more than which one it is. */
  public static final String FRAMEWORK = "arg.framework";

  /** A row's variant name, where that is all that tells its server from the other rows'. */
  public static final String VARIANT = "arg.variant";

  /** The folder or file of a ladder that differs too much from its namesakes to repeat them. */
  public static final String PASS = VARIANT + "_pass";

  /** The start of the name of a field that turned out to be no setting. */
  public static final String NOTE = "arg.note.";

  /** The words of a run's path and label that not all runs share. */
  public static final String NAME = NOTE + "name";

  /** How many requests a client sends together, where that is not known to be its concurrency. */
  public static final String BATCH = "arg.batch_size";

  /** How often a tool repeated a test within one run. */
  public static final String REPETITIONS = "arg.repetitions";

  /** The watts that a name gives. */
  public static final String POWER_LIMIT = "arg.power_limit_w";

  public static final List<String> CANONICAL =
      List.of(
          ENGINE,
          ENGINE_VERSION,
          MODEL,
          HARDWARE,
          WORKLOAD,
          GPUS,
          TP,
          PP,
          DP,
          EP,
          CONCURRENCY,
          REQUEST_RATE,
          NUM_PROMPTS,
          INPUT_LEN,
          OUTPUT_LEN,
          DEPTH,
          MAX_NUM_SEQS,
          MAX_NUM_BATCHED_TOKENS,
          GPU_MEMORY_UTILIZATION,
          MAX_MODEL_LEN,
          BLOCK_SIZE,
          KV_CACHE_DTYPE,
          QUANTIZATION,
          CHUNKED_PREFILL,
          PREFIX_CACHING,
          NUM_SCHEDULER_STEPS,
          SPEC_TOKENS);

  /** The settings of {@link Part#LOAD}. */
  public static final List<String> OF_LOAD = List.of(CONCURRENCY, REQUEST_RATE, BATCH);

  /** What was measured, whatever its flags. */
  public static final List<String> SUBJECTS = List.of(MODEL, HARDWARE, ENGINE);

  private static final Map<String, Integer> POSITION = new HashMap<>();

  static {
    for (String name : CANONICAL) {
      POSITION.put(name, POSITION.size());
    }
  }

  /** Canonical settings in the vocabulary's order, then the others by name. */
  public static final Comparator<String> ORDER = Setting::compare;

  private static final Set<String> TEXTUAL =
      Set.of(ENGINE, ENGINE_VERSION, MODEL, HARDWARE, WORKLOAD, KV_CACHE_DTYPE, QUANTIZATION);
  private static final Set<String> OF_WORKLOAD =
      Set.of(
          WORKLOAD,
          INPUT_LEN,
          OUTPUT_LEN,
          DEPTH,
          CONTEXT,
          DATASET,
          "arg.dataset_name",
          "arg.dataset_path",
          "arg.random_range_ratio",
          "arg.random_prefix_len",
          "arg.prefix_len",
          "arg.burstiness",
          "arg.phase");
  private static final String OF_CLIENT = "arg.client_";

  private static final Pattern TRIVIAL =
      Pattern.compile(
          "(?:^|[._])(?:host|hostname|ports?|ip|addr|address|urls?|uds|endpoint|path|dir|file|filename|id|uuid|pid|seed|logs?|logging|loglevel|verbose|verbosity|ssl|tqdm|metrics|cors|repeat|repetitions|trial|timestamp|date|run_number|served_model_name|alias|model_tag|tokenizer|subparser|dispatch_function|label|allowed_origins|node_rank|visible_devices)(?:$|_)");
  private static final Pattern BOOKKEEPING =
      Pattern.compile(
          "arg\\.(?:note\\..*|node(?:_name)?|(?:slurm_)?job(?:_name)?|user(?:name)?|status|source|notes?|comments?|description"
              + "|(?:.*_)?(?:idx|index|hash|at|time|utc|timeout(?:_s(?:ec(?:onds)?)?)?)|reps?|runs?|repeats|trials|rounds?|iterations?|attempt"
              + "|.*_(?:after|before|used|allocated)(?:_.*)?|(?:.*_)?served_name|n_reqs?|num_reqs?|os|outcome|verdict|passed|feasible|(?:.*_)?aborted|schema(?:_version)?|.*_metric_name|.*_(?:rows|lines|records)|(?:n|num)_(?:questions|samples|iters|iterations)"
              + "|(?:num_|n_)?warm_?ups?(?:_.*)?|(?:num|total|n)_(?:requests|runs)|requests(?:_per_.*)?|duration(?:_s(?:ec(?:onds)?)?)?)");
  private static final Pattern OF_REQUESTS =
      Pattern.compile(
          "arg\\.(?:(?:workload|scenario|dataset|traffic|prompts?|input|output|isl|osl|shared_prefix|gsp|random|sharegpt|sonnet)"
              + "(?:[._](?!cache|lookup|seed|modalities).*)?|.*_(?:workload|scenario|dataset)|use_?case|(?:num_)?turns?|difficulty|(?:presence|frequency|repetition)_penalty|prefix_(?:ratio|length|tokens)"
              + "|(?:use_)?(?:long|short)_(?:context|prompts?|inputs?|outputs?)|(?:system|user)_prompt.*|(?:request|query|question)_(?:type|kind|shape|size|mix|set)|temperature|top_[pk]|ignore_eos|thinking|enable_thinking|max_(?:new_|output_)?tokens)");
  private static final Map<String, Part> PARTS = new ConcurrentHashMap<>();

  /** What a setting describes. Repeats are runs that agree in all but the trivia. */
  public enum Part {
    SERVER,
    WORKLOAD,
    LOAD,
    /** Ids, addresses, ports, paths, logging flags, seeds and {@code num_prompts}. */
    TRIVIA
  }

  private Setting() {}

  /** The name under which a flag outside the vocabulary is kept. */
  public static String arg(String flag) {
    int start = 0;
    while (start < flag.length() && flag.charAt(start) == '-') {
      start++;
    }
    return ARG
        + flag.substring(start)
            .strip()
            .toLowerCase(Locale.ROOT)
            .replace('-', '_')
            .replace(' ', '_');
  }

  /** The setting for one of several crossed parts of a variant's name, counted from 0. */
  public static String variant(int part) {
    return part == 0 ? VARIANT : VARIANT + "_" + (part + 1);
  }

  /** Whether it holds a variant's name or a part of one. */
  public static boolean isVariant(String name) {
    return name.equals(VARIANT) || name.startsWith(VARIANT + "_");
  }

  public static boolean isCanonical(String name) {
    return POSITION.containsKey(name);
  }

  /** Whether the name is canonical, or that of a kept flag or a tag. */
  public static boolean isValid(String name) {
    return isCanonical(name) || !(bare(name).equals(name) || bare(name).isEmpty());
  }

  public static boolean isTag(String name) {
    return name.startsWith(TAG);
  }

  /** The name without the start that marks a flag or a tag. */
  public static String bare(String name) {
    return name.startsWith(ARG) || isTag(name) ? name.substring(name.indexOf('.') + 1) : name;
  }

  /** Whether the value stays text even when it looks like a number, as version 0.10 must. */
  public static boolean isTextual(String name) {
    return TEXTUAL.contains(name) || isVariant(name) || name.equals(NAME) || name.equals(STUDY);
  }

  public static boolean isOfLoad(String name) {
    return partOf(name) == Part.LOAD;
  }

  public static boolean isOfServer(String name) {
    return partOf(name) == Part.SERVER;
  }

  public static Part partOf(String name) {
    return PARTS.computeIfAbsent(name, Setting::classify);
  }

  private static Part classify(String name) {
    if (isTag(name)) {
      return name.equals(STUDY) ? Part.SERVER : Part.TRIVIA;
    }
    if (OF_WORKLOAD.contains(name)) {
      return Part.WORKLOAD;
    }
    if (OF_LOAD.contains(name)) {
      return Part.LOAD;
    }
    boolean trivial =
        name.equals(NUM_PROMPTS)
            || (name.startsWith(ARG)
                && (TRIVIAL.matcher(name).find()
                    || BOOKKEEPING.matcher(name).matches()
                    || Secrets.isSecretName(name)));
    boolean ofClient = name.startsWith(OF_CLIENT) || OF_REQUESTS.matcher(name).matches();
    return trivial ? Part.TRIVIA : ofClient ? Part.WORKLOAD : Part.SERVER;
  }

  /** The name for people; a kept flag is shown as it is spelt. */
  public static Message label(String name) {
    if (isCanonical(name)) {
      return Message.of("vocab.setting." + name);
    }
    return Message.verbatim(bare(name));
  }

  private static int compare(String a, String b) {
    int order =
        Integer.compare(
            POSITION.getOrDefault(a, Integer.MAX_VALUE),
            POSITION.getOrDefault(b, Integer.MAX_VALUE));
    return order != 0 ? order : a.compareTo(b);
  }
}
