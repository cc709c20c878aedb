package dev.servelens.internal.vocabulary;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the values that say by themselves which setting they belong to, as {@code h100}, {@code
 * awq} and {@code sharegpt} do.
 */
public final class NameValues {
  private static final String SIZE =
      "(?:\\dx)?\\d{1,4}(?:[.p]\\d)?b|[01]-\\db|[ae]\\d{1,2}b|\\d{3}m";
  private static final String EDITION =
      "instruct|chat|coder|it|vl|mini|small|large|nemo|distill|thinking|next|lite|air|flash|scout"
          + "|maverick|nano|super";
  private static final String MODEL_PART =
      "[-_ ]?(?:v?\\d{1,2}(?:[-._]\\d)?[-_ :])?(?:%s|%s)(?![a-z\\d])|[-_ ]?(?:[vrkm]\\d(?:\\.\\d)?|\\d\\.\\d)(?![a-z\\d])"
          .formatted(SIZE, EDITION);
  private static final String MODEL =
      ("(?:deepseek[-_]r1[-_](?:\\d{4}[-_])?(?:distill[-_])?(?=qwen|llama))?(?:(?:(?:meta[-_])?llama|tinyllama|opt|phi|yi|glm|falcon)(?:(?:%1$s){1,6}|(?:(?<=glm)-)?\\d{1,2})"
              + "|(?:qwen|qwq|mistral|mixtral|ministral|devstral|deepseek|(?:code|super|med|pali)?gemma|gpt[-_]?oss|kimi"
              + "|granite|nemotron|minimax|internlm|smollm|codellama|codestral|magistral|pixtral|starcoder|chatglm|baichuan|hunyuan|ernie|longcat"
              + "|olmo|pythia|vicuna|zephyr|llava|internvl|minicpm|exaone|lfm|mimo|jamba|dbrx)(?:(?:%1$s){1,6}|\\d{0,2})"
              // Any other family shows by a version and a size.
              + "|(?-i:[A-Z][a-z]{2,12}+(?:[A-Z][a-z]{1,9}+)?(?:\\d\\.\\d|-v\\d)(?=-\\d{1,3}B))(?:%1$s){1,6})")
          .formatted(MODEL_PART);
  private static final String GPU =
      "(?:nvidia[-_ ]|amd[-_ ])?(?:(?:g[hb]|[hb])[23]00|gb10|(?:bi|mr)-v1[05]0|[ahbv]100|[ah]800|h20|a10g?|a[34]0|l40s?|l20|(?-i:[TL]4)|l4(?=fp8|[bf][fp]16)"
          + "|mi[23]\\d\\d[xa]?|mi3\\dx|mi(?:50|60|100)|radeon[-_ ](?:[678][468]0m|[89][169]0m|80[456]0s)|gaudi[-_ ]?[23]|910b|(?:rtx[-_ ]?)?(?:pro[-_ ]?|a)[456]000"
          + "|rtx[-_ ]?\\d{4}(?:[-_ ]?ti)?|[345]090|[679][0-9][05]0[-_ ]?xtx?|(?:ai[-_ ])?pro[-_ ][rw][79]\\d00|[rw][79]\\d00|arc[-_ ](?:pro[-_ ])?[ab]\\d{2,3}|gtx[-_ ]?1\\d[5-8]0(?:[-_ ]?ti)?|tesla[-_ ]p(?:40|100)|dgx[-_ ]spark|strix[-_ ]halo"
          + "|m[1-5][-_ ]?(?:pro|max|ultra))";
  private static final String PRECISION =
      "(?:nv|mx)?fp(?:4|6|8|16|32)(?:a\\d{1,2})?|bf16|b?float(?:16|32)|int[48](?:a\\d{1,2})?"
          + "|w\\d{1,2}a(?:fp)?\\d{1,2}|awq|gptq|autoround|bnb|bitsandbytes|nf4|exl[23]|[2-8](?:\\.\\d{1,2})?-?bit"
          + "|(?:ud-)?[it]?q[1-8]_(?:[01]|ks{1,2}|k[lt]|[bt]n|k(?:_(?:xl|[sml]))?|xx?s|nl|[sm])(?:_(?:r\\d\\d?|[48]_[48]))?|f16";

  private static final String CACHE_TYPE =
      "fp8(?:_e[45]m[23])?|(?:nv)?fp4|bf16|fp?16|int[48]|q[458](?:_[01])?";
  private static final String KV =
      "(?:kv(?:[-_ ]?cache)?|cache(?=[-_ ]?(?:d?type|kind|quant)))(?:[-_ ]?(?:d?type|kind|quant))?";
  private static final Pattern WORD = Pattern.compile("\\d{1,2}x(?=[a-zA-Z])|[a-zA-Z\\d]++");
  private static final Pattern APPLE = Pattern.compile("M[1-5] ?(?:PRO|MAX|ULTRA)");
  private static final Pattern PROCESSOR =
      Pattern.compile(
          "(?i)\\b(?:(?:ryzen|epyc|threadripper|xeon)(?:\\((?:R|TM)\\)|[ -](?:threadripper|pro|gold|silver|platinum|cpu|[3579]\\b))*+[ -](?:[ew]\\d?-)?\\d{4}\\w{0,3}+(?: v\\d)?"
              + "|i[3579]-\\d{4,5}[a-z]{0,2}|snapdragon.? (?:8\\+?|x) (?:gen ?\\d|elite))\\b");
  private static final Pattern DRAFT =
      Pattern.compile("(?i)(?<![a-z])(?:eagle|dflash|medusa|speculator|draft|nextn)(?![a-z])");
  private static final Pattern FULL_PRECISION =
      Pattern.compile("(?i)(?:bf|fp?|b?float)(?:16|32)|none");

  private static final Map<String, Long> COUNTS =
      Map.of("single", 1L, "one", 1L, "dual", 2L, "two", 2L, "quad", 4L, "four", 4L, "eight", 8L);

  /** The first that fits a place has it. A group named {@code value} is the part that is kept. */
  private static final List<Form> FORMS =
      List.of(
          new Form(Setting.MODEL, MODEL),
          new Form(Setting.KV_CACHE_DTYPE, KV + "[-_ =]?(?<value>" + CACHE_TYPE + ")"),
          new Form(Setting.KV_CACHE_DTYPE, "(?<value>" + CACHE_TYPE + ")[-_ ]?" + KV),
          new Form(
              Setting.QUANTIZATION,
              "(?:%1$s)(?:[-_](?:%1$s|(?<!16.)marlin)){0,3}".formatted(PRECISION)),
          new Form(Setting.HARDWARE, "(?<value>" + GPU + ")(?:x\\d{1,2})?"),
          new Form(Setting.GPUS, "(?<=[a-z\\d][-_ ])(?<=\\d\\d[sx]?.)x[-_ ]?(?<value>[1248]|16)"),
          new Form(Setting.GPUS, "(?<value>[1-9]\\d?)x(?=[-_ ]?" + GPU + ")"),
          new Form(Setting.POWER_LIMIT, "(?<value>[1-9]\\d{1,3})w"),
          new Form(
              Setting.ENGINE_VERSION,
              "(?<=(?:vllm|sglang)[-_ ])v?(?<value>\\d\\.\\d{1,2}\\.\\d{1,2}(?:\\.post\\d|rc\\d)?)"),
          new Form(
              Setting.GPUS,
              "(?<value>[1-9]\\d?|"
                  + String.join("|", new TreeSet<>(COUNTS.keySet()))
                  + ")x?[-_ ]?gpus?(?![-_ ]?\\d{1,2}(?!\\d))"),
          // The engines' clients and kernels are named after them, and serve with any engine.
          new Form(
              Setting.ENGINE,
              "(?:vllm|sglang|sgl|trt(?:[-_ ]?llm)?|tensor ?rt(?:[-_ ]?llm)?|llama[-._ ]?cpp|llama-server|ollama|lmdeploy|tgi"
                  + "|mlx(?:[-_]lm)?|lm[-_]?studio|transformers|aphrodite|exllama(?:v\\d)?|mlc|deepspeed|hugging[-_]?face|^hf(?![-_]data)|modular|groq|fireworks|bedrock|openrouter)"
                  + "(?<!(?:flashinfer|[a-z]-backend).trtllm)(?![-_ ]?bench|(?:[-_](?:gen|enable)|(?: (?:bf16|(?:nv|mx)?fp[48]))?[-_ ](?:mla|mha|moe|kernels?|attention|attn|gemm|all_?reduce))(?![a-z])|-[\\d.]{1,8}qps|-infqps|'s \\w*_)"),
          new Form(
              Setting.DATASET,
              "sharegpt|sonnet|burstgpt|random|alpaca|gsm8k|humaneval|mt[-_]?bench|longbench|wildchat|lmsys"),
          new Form(
              Setting.WORKLOAD,
              "(?:short|medium|long)(?:[-_ ]?(?:prompt|context|ctx|input|output|decode|prefill|gen)s?)?"
                  + "|(?:prefill|decode|input|output)[-_ ]?heavy|(?<!openai.)chat(?:bot)?|\\d{2,6}x\\d{2,6}|rag|summari[sz](?:e|ation)|cod(?:e|ing)|math|qa|creative"
                  + "|trace[-_]?[a-z\\d]|(?:azure|mooncake)[-_](?:v\\d|code|conv)|agentic|translation|(?:multi|single)[-_ ]?turn|shared[-_ ]?prefix|\\d{1,3}k[-_]?\\d{1,3}k"));

  private record Form(String setting, Pattern pattern) {
    Form(String setting, String regex) {
      this(
          setting,
          Pattern.compile(
              "(?i)(?:"
                  + regex
                  + ")(?:(?![a-z\\d])|(?=sxm|pcie|nvl|fp8|[bf][fp]16)|(?<=\\dx)|(?<=\\d)(?=[a-z]{1,4}\\d))"));
    }

    NameMarks.Mark mark(Matcher match) {
      String text = pattern.pattern().contains("<value>") ? match.group("value") : match.group();
      Object value =
          switch (setting) {
            case Setting.ENGINE -> Engines.of(text);
            case Setting.GPUS ->
                Optional.ofNullable(COUNTS.get(text.toLowerCase(Locale.ROOT)))
                    .orElseGet(() -> Long.valueOf(text));
            case Setting.HARDWARE ->
                text.toUpperCase(Locale.ROOT)
                    .replaceAll("[-_]", " ")
                    .replace("SPARK", "SPARK GB10");
            case Setting.MODEL -> text;
            case Setting.POWER_LIMIT -> Long.valueOf(text);
            default -> text.toLowerCase(Locale.ROOT);
          };
      return new NameMarks.Mark(setting, value, match.start(), match.end());
    }
  }

  private NameValues() {}

  /** The values in a name, of which no two overlap. */
  public static List<NameMarks.Mark> in(String text) {
    return in(text, FORMS);
  }

  /** The models, GPUs and engines in a line of prose. */
  public static List<NameMarks.Mark> subjectsIn(String text) {
    return in(
        text, FORMS.stream().filter(form -> Setting.SUBJECTS.contains(form.setting())).toList());
  }

  private static List<NameMarks.Mark> in(String text, List<Form> forms) {
    List<NameMarks.Mark> marks = new ArrayList<>();
    BitSet taken = new BitSet();
    int[] starts = WORD.matcher(text).results().mapToInt(MatchResult::start).toArray();
    for (Form form : forms) {
      Matcher match = form.pattern().matcher(text).useTransparentBounds(true);
      for (int start : starts) {
        if (!taken.get(start)
            && match.region(start, text.length()).lookingAt()
            && taken.get(start, match.end()).isEmpty()) {
          taken.set(start, match.end());
          marks.add(form.mark(match));
        }
      }
    }
    // An Apple chip's "24gpu" are its cores.
    if (marks.stream().anyMatch(mark -> APPLE.matcher(String.valueOf(mark.value())).matches())) {
      marks.removeIf(mark -> mark.setting().equals(Setting.GPUS));
    }
    return marks;
  }

  /** The processors that a line names with their model's number. */
  public static List<NameMarks.Mark> processorsIn(String text) {
    return PROCESSOR
        .matcher(text)
        .results()
        .map(
            found ->
                new NameMarks.Mark(
                    Setting.HARDWARE,
                    found
                        .group()
                        .replaceAll("\\(\\w++\\)|®| CPU", "")
                        .replaceFirst("^(\\p{L}{4,}+)-", "$1 "),
                    found.start(),
                    found.end()))
        .toList();
  }

  /** Whether hardware of this name can run a model without a GPU, as Apple's chips can. */
  public static boolean isProcessor(String hardware) {
    return APPLE.matcher(hardware.toUpperCase(Locale.ROOT)).find()
        || PROCESSOR.matcher(hardware).find();
  }

  /** The value that a text gives a setting, unless it gives none or several. */
  public static Optional<Object> only(String setting, String text) {
    List<Object> values =
        in(text).stream()
            .filter(mark -> mark.setting().equals(setting))
            .flatMap(mark -> Stream.ofNullable(mark.value()))
            .distinct()
            .toList();
    return values.size() == 1 ? Optional.of(values.get(0)) : Optional.empty();
  }

  /** Whether a model's name is that of a draft for speculation, which is never the one served. */
  public static boolean isDraft(String model) {
    return DRAFT.matcher(model).find();
  }

  /** Whether a value of {@code quantization} says that there is none. */
  public static boolean isFullPrecision(String quantization) {
    return FULL_PRECISION.matcher(quantization).matches();
  }

  /** A model's name without its organisation, folders and file ending. */
  public static String shortModel(String model) {
    String name = model.replaceFirst("/snapshots/.*+|/$", "");
    name = name.substring(Math.max(name.lastIndexOf('/'), name.lastIndexOf('\\')) + 1);
    return name.replaceFirst("^models--.+?--", "")
        .replaceFirst("(?:-\\d{5}-of-\\d{5})?\\.gguf$", "");
  }
}
