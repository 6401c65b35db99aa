/* What the C needs once rewrite_c.py has rewritten it. That puts this text after mypyc's own headers. */

#ifdef __GNUC__
#define SELDOM static __attribute__((cold, noinline))
#define PURE __attribute__((pure))
#define IN_PLACE static inline __attribute__((always_inline))
/* Without the second statement, GCC may drop a function that does nothing else. */
#define PREFETCH(address) do { __builtin_prefetch((void *)(address)); __asm__ volatile(""); } while (0)
#else
#define SELDOM static
#define PURE
#define IN_PLACE static inline
#define PREFETCH(address)
#endif

/* Failures. A place is a line of the source, for a traceback. */
static const struct { const char *file, *function; int line; PyObject **globals; const char *owner, *field; }
    places[] = {PLACES};

SELDOM void fail_at(int at) {
    CPy_AddTraceback(places[at].file, places[at].function, places[at].line, *places[at].globals);
}
SELDOM void fail_type_at(int at, const char *expected, PyObject *value) { CPy_TypeError(expected, value); fail_at(at); }
SELDOM void fail_unset_at(int at) {
    CPy_AttributeError(places[at].file, places[at].function, places[at].owner, places[at].field, places[at].line,
                       *places[at].globals);
}
SELDOM void fail_attribute(const char *message) { PyErr_SetString(PyExc_AttributeError, message); }
SELDOM void fail_index(void) { PyErr_SetNone(PyExc_IndexError); }
SELDOM PURE PyObject *failure(void) { return PyErr_Occurred(); }

/* A reference that is given back is seldom the last, so registers are not saved for that case. */
#ifdef __GNUC__
PyAPI_FUNC(void) _Py_Dealloc(PyObject *) __attribute__((cold));
#endif

/* A pickle that lacks a field, as another release's may, raises when it is loaded and not in the middle of a turn. */
static PyObject *set_whole_state(PyObject *self, PyObject *state) {
    PyObject *result = CPyPickle_SetState(self, state);
    PyObject *names = result ? PyObject_GetAttrString(self, "__mypyc_attrs__") : NULL;
    for (Py_ssize_t place = 0; names && place < PyTuple_GET_SIZE(names) && !PyErr_Occurred(); place++) {
        Py_XDECREF(PyObject_GetAttr(self, PyTuple_GET_ITEM(names, place)));
    }
    Py_XDECREF(names);
    if (PyErr_Occurred()) Py_CLEAR(result);
    return result;
}
#define CPyPickle_SetState set_whole_state

/* The usual cases of two of mypyc's own functions, which are left the others. */
SELDOM PyObject *any_item(PyObject *list, int64_t place) { return CPyList_GetItemInt64Borrow(list, place); }
IN_PLACE PyObject *item_of(PyObject *list, int64_t place) {
    if (unlikely((uint64_t)place >= (uint64_t)PyList_GET_SIZE(list))) return any_item(list, place);
    if (PyList_GET_ITEM(list, place) == NULL) CPy_Unreachable();
    return PyList_GET_ITEM(list, place);
}
IN_PLACE int64_t quotient(int64_t a, int64_t b) { return likely(a >= 0 && b > 0) ? a / b : CPyInt64_Divide(a, b); }
#ifndef Py_GIL_DISABLED
#define CPyList_GetItemInt64Borrow item_of
#define CPyList_GetItemInt64(list, place) Py_XNewRef(item_of(list, place))
#endif
#define CPyInt64_Divide quotient

/* For sim/cache.py. */
#define CACHE_LINE 64
#define LOWEST_ADDRESS (1 << 22)

/* Any large number is taken for an address. A prefetch where there is nothing does no harm. */
IN_PLACE void fetch_parts(PyObject *thing) {
    int is_list = PyList_CheckExact(thing);
    char *words = is_list ? (char *)((PyListObject *)thing)->ob_item : (char *)(thing + 1);
    size_t size = is_list ? PyList_GET_SIZE(thing) * sizeof thing : Py_TYPE(thing)->tp_basicsize - sizeof *thing;
    for (size_t at = 0; at + sizeof thing <= size; at += sizeof thing) {
        intptr_t word;
        memcpy(&word, words + at, sizeof word);
        if (word > LOWEST_ADDRESS) {
            for (int line = 0; line < 3; line++) PREFETCH((uintptr_t)word + line * CACHE_LINE);
        }
    }
}
