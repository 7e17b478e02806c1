// Loads this invocation's own part of the stream NAME, which arrives as vertex attributes.
//
// defines   NAME_ATTRIBUTES(f)   f(k, location, variable) for each quad k of that part
// bindings  NAME_in0, NAME_in1 and so on, as uvec4 attributes. wrapper.c repeats this file for
//           each such binding
// gives     NAME_word(), NAME_quad(k)

#define NAME_DECLARE(index, slot, words) layout(location = slot) in uvec4 words;
NAME_ATTRIBUTES(NAME_DECLARE)

uint NAME_word() { return NAME_in0.x; }

// With a constant k this folds to one attribute.
#define NAME_PICK(index, slot, words) quad = k == index ? words : quad;
uvec4 NAME_quad(uint k)
{
    uvec4 quad = uvec4(0u);
    NAME_ATTRIBUTES(NAME_PICK)
    return quad;
}
