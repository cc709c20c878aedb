package dev.servelens.internal.read.log;

import dev.servelens.internal.record.Failure;
import dev.servelens.internal.vocabulary.Engines;
import java.util.List;
import java.util.stream.Stream;

/** The lines that tell how a start ended, whichever engine printed them. */
final class FailureRules {
  private FailureRules() {}

  static List<Rule> refusals() {
    return List.of(
        Rule.common(
                "failure.python-argument",
                "error: unrecognized arguments",
                "error: argument ",
                "error: ambiguous option",
                "error: the following arguments are required")
            .matching(
                "(?:vllm|(?<!bench )serve|api_server\\.py|launch_server(?:\\.py)?|sglang|__main__\\.py): error: ")
            .as(Rule.Role.REFUSAL)
            .sample("vllm: error: unrecognized arguments: --max-seqs 48")
            .then((hit, start) -> start.diagnosis.refuse(Failure.Kind.BAD_ARGUMENT, hit)),
        Rule.of(
                Engines.LLAMA_CPP,
                "argument",
                "error: invalid argument: ",
                "error: unknown argument: ",
                "error: invalid parameter for argument",
                "error while handling argument ")
            .matching("(?<!CUDA |HIP |ROCm )error[a-z: ]{1,30}argument[: ]")
            .as(Rule.Role.REFUSAL)
            .sample("error: invalid argument: --slots-max")
            .then((hit, start) -> start.diagnosis.refuse(Failure.Kind.BAD_ARGUMENT, hit)),
        Rule.common(
                "failure.click-argument", "Error: No such option", "Error: Invalid value for '-")
            .as(Rule.Role.REFUSAL)
            .sample("Error: No such option: --max_tokens")
            .then((hit, start) -> start.diagnosis.refuse(Failure.Kind.BAD_ARGUMENT, hit)),
        Rule.common(
                "failure.port",
                "ddress already in use",
                "couldn't bind HTTP server socket",
                "couldn't bind to server socket",
                "Only one usage of each socket address",
                "only one usage of each socket address")
            .matching("^(?!.{0,200}?(?:WARN|NCCL INFO|[Rr]etrying|trying port))")
            .as(Rule.Role.COLLISION)
            .sample("OSError: [Errno 48] Address already in use")
            .then((hit, start) -> start.diagnosis.refuse(Failure.Kind.PORT_IN_USE, hit)));
  }

  static List<Rule> causes() {
    return List.of(
        cause(
                Failure.Kind.KV_TOO_SMALL,
                "failure.kv-too-small",
                "larger than the available KV cache memory",
                "No available memory for the cache blocks",
                "larger than the maximum number of tokens that can be stored",
                "memory. Please try to increase --mem",
                "leave no GPU memory for the KV cache",
                "larger than the profiled value -",
                "large enough to process at least 1 sequence",
                "exceeds available Mamba cache blocks")
            .sample("ValueError: No available memory for the cache blocks. Raise the share."),
        cause(
                Failure.Kind.OOM,
                "failure.memory-taken",
                "is less than desired GPU memory",
                "memory capacity is unbalanced")
            .sample(
                "ValueError: Free memory on device (9.5/47.4 GiB) on startup is less than desired GPU memory utilization (0.8, 37.92 GiB)."),
        cause(
                Failure.Kind.OOM,
                "failure.out-of-memory",
                "out of memory",
                "Out of memory",
                "OutOfMemory",
                "OutOfDeviceMemory",
                "OUT_OF_DEVICE_MEMORY",
                "CUDA_ERROR_OUT_OF_MEMORY",
                "CUBLAS_STATUS_ALLOC_FAILED",
                "std::bad_alloc",
                "requires more system memory",
                "due to insufficient GPU memory",
                "failed to allocate",
                "unable to allocate",
                "OUT_OF_HOST_MEMORY",
                "of memory on device")
            .matching(
                "^(?!.{0,400}?(?:pinned memory|If you are running|SKIP|except |[Ff]alling back|[Rr]etrying))"
                    + ".{0,600}?(?:(?:CUDA|HIP|NPU|XPU|MLU|MUSA|MPS backend|[Ee]rror:?|failed:|failure \\d{0,3}|\\.cu:\\d{1,6}:|code|Decode|Prefill) '?[Oo]ut of memory(?! happened)"
                    + "|Out of memory: Kill|OutOfMemory(?:Error(?::|\\s*+$)|\\b)|OutOfDeviceMemory|[ (']\\w{0,20}OUT_OF_(?:DEVICE_|HOST_)?MEMORY|can't allocate \\d++ Bytes|ALLOC_FAILED|bad_alloc"
                    + "|requires more system memory|insufficient GPU memory|(?:failed|unable) to allocate (?:\\w{1,20} ){0,2}buffer)")
            .sample("torch.OutOfMemoryError: CUDA out of memory. Tried to allocate 1.25 GiB.")
            .then(
                (hit, start) -> {
                  // llama.cpp sets its buffers aside before it serves.
                  if (hit.text().matches(".*(?:alloc_buffer:|to allocate .{0,40}buffer).*")) {
                    start.diagnosis.presume(Health.Stage.LOADING);
                  } else if (hit.text().contains("when warming up")) {
                    start.diagnosis.presume(Health.Stage.WARM_UP);
                  } else if (hit.text().contains("Try to lower your batch size")) {
                    start.name(Engines.SGLANG);
                    start.diagnosis.presume(Health.Stage.SERVING);
                  }
                }),
        Rule.common("failure.retry", "retrying without pipeline parallelism")
            .sample(
                "sched_reserve: compute buffer allocation failed, retrying without pipeline parallelism")
            .then((hit, start) -> start.diagnosis.recovered()),
        cause(
                Failure.Kind.UNSUPPORTED_CONFIG,
                "failure.unsupported",
                "greater than the derived",
                "max_tokens_per_mm_item (",
                "not supported for attention backend",
                "is smaller than max_model_len",
                "cache quantization requires flash_attn",
                "but this requires Flash Attention",
                "unknown model architecture")
            .matching("(?:[Ee]rror|llama_\\w{1,40})[:,] |error loading")
            .sample(
                "ValueError: max_num_batched_tokens (1024) is smaller than max_model_len (6000)."),
        cause(
                Failure.Kind.DEVICE_LOST,
                "failure.device-lost",
                "ErrorDeviceLost",
                "DeviceLostError",
                "ERROR_DEVICE_LOST",
                "GPU has fallen off the bus",
                "GPU is lost",
                "uncorrectable ECC error")
            .sample("  what():  vk::Device::waitForFences: ErrorDeviceLost"),
        cause(
                Failure.Kind.NCCL_TIMEOUT,
                "failure.collective-timeout",
                "Watchdog caught collective operation timeout")
            .sample(
                "[rank3]: Watchdog caught collective operation timeout: WorkNCCL(SeqNum=77, OpType=ALLREDUCE, Timeout(ms)=300000)"));
  }

  static List<Rule> endings() {
    return List.of(
        Rule.common(
                "failure.fault",
                "CUDA error: ",
                "CUDA runtime error: ",
                "Failed: Cuda error ",
                "HIP error: ",
                "ROCm error: ",
                "SYCL error: ",
                "CANN error: ",
                "MUSA error: ",
                "GGML_ASSERT",
                "error loading model: ",
                "failed to read magic",
                "failed to initialize the context",
                "failed to open GGUF file",
                "Memory access fault by GPU",
                "Triton Error [",
                "Watchdog timeout (",
                "watchdog timeout (")
            .sample("RuntimeError: CUDA error: an illegal memory access was encountered")
            .then((hit, start) -> start.diagnosis.faulted(hit)),
        Rule.common("failure.numbered-fault", "CUDA error ", "cuBLAS error ")
            .matching("error \\d{1,5}+ at \\S")
            .sample(
                "CUDA error 700 at /src/ggml-cuda.cu:7100: an illegal memory access was encountered")
            .then((hit, start) -> start.diagnosis.faulted(hit)),
        Rule.common("failure.warning", "NCCL WARN Cuda failure")
            .sample("box:41:41 [0] enqueue.cc:90 NCCL WARN Cuda failure 'invalid argument'")
            .then((hit, start) -> start.diagnosis.warned(hit)),
        Rule.common("failure.abort", "ggml/src/")
            .matching("ggml/src/\\S{1,100}?:\\d{1,6}+: (?!\\w{1,8} error\\s*+$|warning|note)")
            .sample("/src/ggml/src/ggml-wren.cpp:745: this backend cannot run the operation")
            .then((hit, start) -> start.diagnosis.faulted(hit)),
        Rule.common("failure.bare-abort", "ggml-cuda.cu:")
            .matching("\\.cu:\\d{1,6}+: \\w{1,8} error\\s*+$")
            .sample("ggml-cuda.cu:81: ROCm error")
            .then((hit, start) -> start.diagnosis.died(hit)),
        Rule.common(
                "failure.death",
                "EngineCore encountered a fatal error",
                "EngineCore failed to start",
                "EngineCore hit an exception",
                "Engine core initialization failed",
                "Engine process failed to start",
                "Engine background task failed",
                "Engine loop has died",
                "Engine iteration timed out",
                "asyncio_timeout(ENGINE_ITERATION_TIMEOUT_S)",
                "MQLLMEngine is already dead",
                "EngineDeadError:",
                "WorkerProc failed to start",
                "WorkerProc hit an exception",
                "WorkerProc initialization failed",
                "died unexpectedly",
                "Error: Executor failed",
                "RuntimeError: cancelled",
                "Scheduler hit an exception",
                "TpModelWorkerClient hit an exception",
                "DataParallelController hit an exception",
                "scheduler is dead",
                "Exception in ModelTpServer",
                "Exception in ModelRpcClient",
                "Exception in Controller",
                "Exception in worker VllmWorkerProcess",
                "This might cause deadlock in distributed",
                "Received sigquit from a child",
                "crashed with exit code",
                "Initialization failed. warmup error",
                "init_state: Traceback",
                "init state: Traceback",
                "Executor worker returned error",
                "Failed to initialize executor",
                "Application startup failed",
                "exiting due to model loading error",
                "terminate called after throwing",
                "libc++abi: terminating",
                "terminated by signal SIGABRT",
                "terminated by signal SIGSEGV",
                "Fatal Python error: ",
                "Segmentation fault",
                "SIGABRT: abort",
                "SIGSEGV: segmentation",
                "(core dumped)")
            .matching("^(?!.{0,600}?(?:exit code -15| raise \\w++\\(\"))")
            .sample("ERROR 03-09 11:31:40 [core.py:710] EngineCore encountered a fatal error.")
            .then(FailureRules::died),
        Rule.common("failure.obituary", "died, exit code: ", "Engine process (pid ")
            .matching("\\d died, exit code: (?!-15|0)|\\(pid \\d{1,9}+\\) died")
            .sample(
                "ERROR 03-09 11:31:40 utils.py:9] Worker VllmWorkerProcess pid 41 died, exit code: 1")
            .then((hit, start) -> start.diagnosis.foundDead(hit)),
        Rule.common(
                "stop",
                "Shutting down",
                "shutdown triggered",
                "Shutdown initiated",
                "received signal=SIG",
                "SIGTERM received",
                "KeyboardInterrupt",
                "Received second interrupt")
            .matching(
                "Shutting down(?:\\s*+$| FastAPI|\\\\n)|hutdown (?:triggered|initiated)|SIG(?:TERM|INT)|KeyboardInterrupt(?::|\\s*+$)|second interrupt")
            .sample("INFO:     Shutting down")
            .then((hit, start) -> start.diagnosis.stop()),
        Rule.common(
                "failure.exception",
                "Error: ",
                "Exception: ",
                "AssertionError",
                "NotImplementedError",
                "TimeoutError",
                "MemoryError",
                "BlocksError",
                "EOFError",
                "Value error, ",
                "Assertion failed, ",
                "what():  ")
            .matching(
                "(?:^|>|[\\])|│:Z\\d]:? (?<!\\.py:\\d{1,5}: )|std(?:err|out) F )\\s{0,16}+(?:(?:[\\w.]{1,120}(?:Error|Exception)|Exception): \\S|[\\w.]{1,120}Error\\s*+$|Value error, |Assertion failed, |what\\(\\):)")
            .sample("(APIServer pid=31) OSError: acme/tiny-7b is not a folder or a known model")
            .then((hit, start) -> start.diagnosis.raised(hit))
            .then((hit, start) -> start.traceback.end(hit)));
  }

  private static void died(Hit hit, StartDraft start) {
    if (Stream.of("DeadError", "encountered a fatal", "background task failed")
        .anyMatch(hit.text()::contains)) {
      start.diagnosis.seenAt(Health.Stage.SERVING);
    } else if (Stream.of("to start", "nitializ", "loading error").anyMatch(hit.text()::contains)) {
      start.diagnosis.presume(Health.Stage.LOADING);
    }
    start.diagnosis.died(hit);
  }

  private static Rule cause(Failure.Kind kind, String name, String... literals) {
    return Rule.common(name, literals).then((hit, start) -> start.diagnosis.found(kind, hit));
  }
}
