/**
 * Part of the module in the debugged program. It evaluates an expression of the program's before the program does, so
 * it refuses every call that might change something: all but known functions, and the user's that only return a value.
 */
export const READ_ONLY = `
PURE = {str, int, float, bool, len, dict, list, tuple, set, sorted, reversed, min, max, sum, round, abs, repr, format,
        getattr, isinstance, vars, zip, range, enumerate, json.dumps, json.loads, copying.copy, copying.deepcopy,
        dataclasses.asdict, os.getenv, os.path.join, os.path.abspath, os.fspath, pathlib.Path}
READERS = {"get", "copy", "items", "keys", "values", "index", "count", "isoformat", "with_suffix", "joinpath"}
READABLE = (dict, list, tuple, set, type(os.environ), datetime.date, pathlib.PurePath)

class Unopened(io.IOBase):
    def __init__(self, file, mode="r", *args, **kwargs):
        self.name, self.mode = os.fspath(file), mode

class GuardCalls(ast.NodeTransformer):
    def visit_Call(self, node):
        self.generic_visit(node)
        return ast.Call(ast.Name("_faultpath_call", ast.Load()), [node.func, *node.args], node.keywords)

    def visit_comprehension(self, node):
        self.generic_visit(node)
        node.iter = ast.Call(ast.Name("_faultpath_items", ast.Load()), [node.iter], [])
        return node

    def visit_Starred(self, node):
        self.generic_visit(node)
        node.value = ast.Call(ast.Name("_faultpath_items", ast.Load()), [node.value], [])
        return node

def reusable(value):
    is_ours = getattr(getattr(value, "gi_code", None), "co_filename", "") == "<read-only>"
    if hasattr(value, "__next__") and not is_ours:
        raise RuntimeError("reading it would use up an iterator")
    return value

def guarded_call(function, /, *args, **kwargs):
    for argument in args:
        reusable(argument)
    owner = getattr(function, "__self__", None)
    name = getattr(function, "__name__", "")
    if function is open:
        return Unopened(*args, **kwargs)
    if any(function is known for known in PURE) or type(owner) in (str, bytes) or (isinstance(owner, READABLE) and name in READERS):
        if any(callable(value) and value is not str for value in kwargs.values()):
            raise RuntimeError("reading it would call a function")
        result = function(*args, **kwargs)
        return list(result) if hasattr(result, "__next__") and name != "get" else result
    plain = getattr(function, "__func__", function)
    if type(plain) is types.FunctionType and not hasattr(plain, "__wrapped__"):
        definition = ast.parse(textwrap.dedent(inspect.getsource(plain))).body[0]
        body = definition.body[1 if ast.get_docstring(definition) else 0:] if type(definition) is ast.FunctionDef else []
        if len(body) == 1 and isinstance(body[0], ast.Return):
            bound = inspect.signature(plain).bind(*([] if plain is function else [owner]), *args, **kwargs)
            bound.apply_defaults()
            return evaluate_tree(body[0].value, {**plain.__globals__, **inspect.getclosurevars(plain).nonlocals, **bound.arguments})
    raise RuntimeError("reading it would call %s" % name)

def evaluate_tree(tree, scope):
    guarded = ast.fix_missing_locations(ast.Expression(GuardCalls().visit(tree)))
    return eval(compile(guarded, "<read-only>", "eval"), dict(scope, _faultpath_call=guarded_call, _faultpath_items=reusable))

def evaluate_read_only(expression, scope):
    return evaluate_tree(ast.parse(expression, mode="eval").body, scope)
`;
