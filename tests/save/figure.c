#include "files.h"

#include <stdio.h>

static const struct {
    float positions[9], weights[12], times[2], turns[8], moves[6], binds[48];
    uint8_t joints[12], odd_byte;
} data = {
    {0, 0, 0, 1, 0, 0, 0, 2, 0},
    {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0},
    {0, 1},
    {0, 0, 0, 1, 0, 0, 0.70710678f, 0.70710678f},
    {0, 3, 0, 4, 3, 1},
    {1, 0, 0, 0, 0, 1,  0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1,  0, 0,
     0, 0, 1, 0, 0, -1, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -2, 0, 1},
    {0, 0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0},
    7,
};

// The start of a PNG of one pixel, which is all that a load looks at.
static const char png[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1\x08\x02\0\0";

// The buffer's length is odd, so that whatever is packed after it needs padding.
static const char document[] = GLTF(
    "'scene':0,'scenes':[{'name':'stage','nodes':[0,4,5,6]}],"
    "'nodes':[{'name':'rig','children':[1],'scale':[0.5,0.5,0.5]},{'name':'hip','children':[2]},"
    "{'name':'arm','children':[3],'translation':[0,1,0]},{'name':'hand','translation':[0,1,0]},"
    "{'name':'body','mesh':0,'skin':0},{'name':'table','children':[7],'translation':[3,0,0],'scale':[2,1,1]},"
    "{'name':'bird','translation':[0,3,0],'rotation':[0,0.6,0,0.8]},{'name':'lamp','rotation':[0,0,0.6,0.8]}]"
    ","
    "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'WEIGHTS_0':1,'JOINTS_0':6},'material':0}]}],"
    "'skins':[{'joints':[1,2,3],'skeleton':1,'inverseBindMatrices':5}],"
    "'animations':[{'name':'wave','samplers':[{'input':2,'output':3},{'input':2,'output':4}],"
    "'channels':[{'sampler':0,'target':{'node':2,'path':'rotation'}},"
    "{'sampler':1,'target':{'node':6,'path':'translation'}}]}],"
    "'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0},'roughnessFactor':0.1}}],"
    "'textures':[{'source':0,'sampler':0}],'samplers':[{}],'images':[{'uri':'%s%%20%%C3%%A9.png'}],"
    "'accessors':[{'bufferView':0,'componentType':5126,'type':'VEC3','count':3},"
    "{'bufferView':0,'byteOffset':36,'componentType':5126,'type':'VEC4','count':3},"
    "{'bufferView':1,'componentType':5126,'type':'SCALAR','count':2},"
    "{'bufferView':1,'byteOffset':8,'componentType':5126,'type':'VEC4','count':2},"
    "{'bufferView':1,'byteOffset':40,'componentType':5126,'type':'VEC3','count':2},"
    "{'bufferView':1,'byteOffset':64,'componentType':5126,'type':'MAT4','count':3},"
    "{'bufferView':1,'byteOffset':256,'componentType':5121,'type':'VEC4','count':3}],"
    "'bufferViews':[{'buffer':0,'byteLength':84},{'buffer':0,'byteOffset':84,'byteLength':268}],"
    "'buffers':[{'uri':'%s%%20data.bin','byteLength':353}]");

const char *write_figure(const char *name) {
    char text[sizeof document + 128];
    char *path = test_memory(128);
    snprintf(path, 128, "in/%s data.bin", name);
    write_bytes(path, &data, 353);
    snprintf(path, 128, "in/%s é.png", name);
    write_bytes(path, png, sizeof png);
    snprintf(path, 128, "in/%s.gltf", name);
    snprintf(text, sizeof text, document, name, name);
    write_json(path, text);
    return path;
}
