"""Jupyter's own conformance suite, with every sample filled in."""

import jupyter_kernel_test


class CortadoTests(jupyter_kernel_test.KernelTests):
    kernel_name = "cortado"
    language_name = "java"
    file_extension = ".java"

    code_hello_world = 'System.out.println("hello, world");'
    code_stderr = 'System.err.println("oops");'
    completion_samples = [
        {"text": "%lsmag", "matches": {"%lsmagic"}},
        {"text": "Math.P", "matches": {"PI"}},
    ]
    complete_code_samples = ["1", "int x = 1;", "%who", "%%sql\nselect 1\n"]
    incomplete_code_samples = ["int f() {", "List.of(1,", "%%sql\nselect"]
    invalid_code_samples = ["1 + )"]
    code_page_something = "%lsmagic??"
    code_generate_error = 'throw new IllegalStateException("no");'
    code_execute_result = [{"code": "6 * 7", "result": "42"}, {"code": '"a" + 1', "result": "a1"}]
    code_display_data = [
        {"code": 'display("<b>x</b>", "text/html");', "mime": "text/html"},
        {"code": "display(spark.range(1));", "mime": "text/html"},
    ]
    code_history_pattern = "6 ? 7"
    supported_history_operations = ("tail", "range", "search")
    code_inspect_sample = "Math.abs("
    code_clear_output = "clearOutput();"
